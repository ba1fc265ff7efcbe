type Parser = (text: string) => unknown

export const TEXT_OID = 25

const asText: Parser = (text) => text

/** By the OIDs of `boolean`, `integer`, `text` and `float8`. The host may have given its driver other parsers. */
export const PARSERS: Readonly<Record<number, Parser>> = {
  16: (text) => text === 't',
  23: Number,
  [TEXT_OID]: asText,
  701: Number,
}

export function parserOf(oid: number): Parser {
  return PARSERS[oid] ?? asText
}
