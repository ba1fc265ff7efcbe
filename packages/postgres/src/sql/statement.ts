type Value = string | number | boolean | null

/**
 * A statement, or a piece of one. Each parameter stands between two of its `texts`. Parameters are always text, which
 * every driver passes alike, so a statement casts them: `${size}::integer`.
 */
export class SQL {
  readonly texts: readonly string[]
  readonly values: readonly (string | null)[]

  constructor(texts: readonly string[], values: readonly (string | null)[]) {
    this.texts = texts
    this.values = values
  }

  /** With `$1`, `$2` and so on in place of its parameters. */
  get text(): string {
    return this.texts.reduce((text, next, index) => `${text}$${index}${next}`)
  }
}

/**
 * Builds a statement. A piece of SQL is spliced in, and any other value becomes a parameter.
 *
 * @example
 * sql`select * from ${schema}.items where tenant_key = ${tenantKey}::text`
 */
export function sql(strings: readonly string[], ...parts: readonly (SQL | Value)[]): SQL {
  const texts = [strings[0] ?? '']
  const values: (string | null)[] = []
  for (const [index, part] of parts.entries()) {
    // Not `instanceof`: a store's pieces may come from another copy of this package.
    if (typeof part === 'object' && part !== null) {
      texts[texts.length - 1] += part.texts[0] as string
      for (const [at, value] of part.values.entries()) {
        values.push(value)
        texts.push(part.texts[at + 1] as string)
      }
    } else {
      values.push(part === null ? null : String(part))
      texts.push('')
    }
    texts[texts.length - 1] += strings[index + 1] ?? ''
  }
  return new SQL(texts, values)
}

/** Text that is ours, never a user's. */
sql.raw = (text: string): SQL => new SQL([text], [])

sql.join = (parts: readonly SQL[], separator: string): SQL =>
  sql(
    parts.map((_, index) => (index === 0 ? '' : separator)),
    ...parts,
  )
