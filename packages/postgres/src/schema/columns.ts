import { bigint, boolean, customType, date, integer, type PgColumnBuilderBase, text } from 'drizzle-orm/pg-core'

/** What each kind of column reads as. */
interface Values {
  text: string
  decimal: string
  day: string
  instant: Date
  integer: number
  bigint: bigint
  boolean: boolean
}

/** The kind of each column, by its name in camel case. One that ends in `?` may be null. */
export type Shape = Readonly<Record<string, keyof Values | `${keyof Values}?`>>

type Nullable<Value> = ReturnType<ReturnType<typeof customType<{ data: Value }>>>

export type Builders<Of extends Shape> = {
  -readonly [Key in keyof Of]: Of[Key] extends `${infer Kind extends keyof Values}?`
    ? Nullable<Values[Kind]>
    : ReturnType<Nullable<Values[Of[Key] & keyof Values]>['notNull']>
}

/** Postgres's ISO style. Old instants have an offset with seconds, which `Date` cannot parse, nor years before 100. */
const ISO_INSTANT = /^(\d+)-(\d\d)-(\d\d) (\d\d):(\d\d):(\d\d)(?:\.(\d+))?([+-])(\d\d)(?::(\d\d))?(?::(\d\d))?( BC)?$/
/** The calendar repeats after 400 years. */
const CYCLE_MS = 146_097 * 86_400_000

const instant = customType<{ data: Date; driverData: string | Date }>({
  dataType: () => 'timestamp with time zone',
  toDriver: (value) => value.toISOString(),
  fromDriver: (value) => (typeof value === 'string' ? parseInstant(value) : value),
})

/** A decimal string, also where the host has told its driver to parse `numeric`. */
const decimal = customType<{ data: string; driverData: unknown }>({
  dataType: () => 'numeric',
  fromDriver: (value) => withoutExponent(String(value)),
})

const BUILDERS: Record<keyof Values, (name: string) => PgColumnBuilderBase & { notNull(): PgColumnBuilderBase }> = {
  text: (name) => text(name),
  decimal,
  day: (name) => date(name),
  instant,
  integer,
  bigint: (name) => bigint(name, { mode: 'bigint' }),
  boolean,
}

export function buildersOf(shape: Shape): Record<string, PgColumnBuilderBase> {
  return Object.fromEntries(
    Object.entries(shape).map(([key, kind]) => {
      const name = key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)
      const builder = BUILDERS[kind.replace('?', '') as keyof Values](name)
      return [key, kind.endsWith('?') ? builder : builder.notNull()]
    }),
  )
}

function parseInstant(text: string): Date {
  const parts = ISO_INSTANT.exec(text)
  if (!parts) return new Date(text)
  const at = (index: number): number => Number(parts[index] ?? 0)
  const year = parts[12] ? 1 - at(1) : at(1)
  const ms = Number((parts[7] ?? '').padEnd(3, '0').slice(0, 3))
  // Worked out near 2000, since the local time of the first or last `Date` may lie outside the range of one.
  const cycles = Math.floor((year - 2000) / 400)
  const localMs = Date.UTC(year - cycles * 400, at(2) - 1, at(3), at(4), at(5), at(6), ms)
  const offsetMs = (at(9) * 3600 + at(10) * 60 + at(11)) * (parts[8] === '-' ? -1000 : 1000)
  return new Date(localMs - offsetMs + cycles * CYCLE_MS)
}

function withoutExponent(text: string): string {
  const [, sign, first, rest = '', exponent] = /^(-?)(\d)(?:\.(\d+))?e([+-]\d+)$/.exec(text) ?? []
  if (exponent === undefined) return text
  const places = Number(exponent)
  if (places < 0) return `${sign}0.${'0'.repeat(-places - 1)}${first}${rest}`
  const fraction = rest.slice(places)
  return `${sign}${first}${rest.slice(0, places).padEnd(places, '0')}${fraction && `.${fraction}`}`
}
