import { type SQL, sql } from 'drizzle-orm'

type Scalar = string | number | boolean | null | undefined
type ElementType = 'text' | 'numeric' | 'integer' | 'bigint' | 'float8' | 'boolean'

/** For each column, its type and how to get it from a row. */
export type Columns<Row> = Record<string, readonly [ElementType, (row: Row) => Scalar]>

const NEEDS_ESCAPE = /["\\]/
const ESCAPED = /["\\]/g

/**
 * An array as one text parameter, which all three drivers pass alike.
 *
 * @example
 * sql`select * from items where seq = any(${list('bigint', ['7', '8'])})`
 */
export function list(type: ElementType, values: readonly Scalar[] | null): SQL {
  const literal = values && `{${values.map(type === 'text' ? quoted : bare).join(',')}}`
  return sql`${literal}::text::${sql.raw(type)}[]`
}

/** Rows as one array for each column, in order: the arguments of a routine. */
export function columnLists<Row>(rows: readonly Row[], columns: Columns<Row>): SQL {
  return sql.join(listsOf(rows, columns), sql`, `)
}

/**
 * Rows as a table to select from or join. The planner cannot see its size and takes it to be small, so it reaches the
 * other table by index, however stale that table's statistics are.
 *
 * @example
 * sql`select * from ${table('wanted', items, { seq: ['bigint', (item) => item.id] })}`
 */
export function table<Row>(alias: string, rows: readonly Row[], columns: Columns<Row>): SQL {
  const opaque = listsOf(rows, columns).map((column) => sql`(select ${column})`)
  return sql`unnest(${sql.join(opaque, sql`, `)}) as ${sql.raw(`${alias} (${Object.keys(columns).join(', ')})`)}`
}

function listsOf<Row>(rows: readonly Row[], columns: Columns<Row>): SQL[] {
  return Object.values(columns).map(([type, pick]) => list(type, rows.map(pick)))
}

function bare(value: Scalar): Scalar {
  return value ?? 'NULL'
}

function quoted(value: Scalar): string {
  if (typeof value !== 'string') return 'NULL'
  return `"${NEEDS_ESCAPE.test(value) ? value.replace(ESCAPED, '\\$&') : value}"`
}
