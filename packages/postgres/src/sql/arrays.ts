import { type SQL, sql } from './statement.js'

type Scalar = string | number | boolean | null | undefined
/** A `line` is text that is not empty and has no line break, as JSON is. It needs no escaping, which is dear for JSON. */
type ElementType = 'text' | 'line' | 'numeric' | 'integer' | 'bigint' | 'float8' | 'boolean'

/** For each column, its type and how to get it from a row. */
export type Columns<Row> = Record<string, readonly [ElementType, (row: Row) => Scalar]>

// A Postgres array escapes quotes and backslashes as JSON does, and nothing else.
const JSON_ESCAPE = /\\(?:[\\bfnrt]|u[0-9a-f]{4})/g

/**
 * An array as one text parameter, which all three drivers pass alike.
 *
 * @example
 * sql`select * from items where seq = any(${list('bigint', ['7', '8'])})`
 */
export function list(type: ElementType, values: readonly Scalar[] | null): SQL {
  if (type === 'line') return sql`string_to_array(${values?.join('\n') ?? null}::text, chr(10), '')`
  const literal = values && `{${JSON.stringify(values).slice(1, -1).replace(JSON_ESCAPE, unescapeControl)}}`
  return sql`${literal}::text::${sql.raw(type)}[]`
}

/** Rows as one array for each column, in order: the arguments of a routine. */
export function columnLists<Row>(rows: readonly Row[], columns: Columns<Row>): SQL {
  return sql.join(listsOf(rows, columns), ', ')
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
  return sql`unnest(${sql.join(opaque, ', ')}) as ${sql.raw(`${alias} (${Object.keys(columns).join(', ')})`)}`
}

function listsOf<Row>(rows: readonly Row[], columns: Columns<Row>): SQL[] {
  return Object.values(columns).map(([type, pick]) => list(type, rows.map(pick)))
}

function unescapeControl(sequence: string): string {
  return sequence === '\\\\' ? sequence : JSON.parse(`"${sequence}"`)
}
