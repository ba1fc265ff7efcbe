import { type ElementType, list, type Scalar } from './arrays.js'
import { type SQL, sql } from './statement.js'
import { instant, storableMs } from './time.js'

// Many rows go to Postgres as one array for each column, which is far cheaper to parse than JSON.

/** An `instant` is given in milliseconds, and arrives as a `timestamptz`. */
type ColumnType = ElementType | 'instant'

/** For each column of a batch, its type and how to get it from a row. */
export type Columns<Row> = Record<string, readonly [ColumnType, (row: Row) => Scalar]>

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
  return unnested(alias, sql.join(opaque, ', '), columns)
}

/** The `arrays` of these columns as a table, with its rows numbered from 1 as `n`. */
export function unnested(alias: string, arrays: SQL, columns: Columns<never>): SQL {
  const typed = Object.entries(columns).map(([name, [type]]) => {
    if (type === 'instant') return `${instant(name).text} as ${name}`
    // As keys are stored, so that they sort alike.
    return type === 'text' ? `${name} collate "C" as ${name}` : name
  })
  const names = sql.raw(Object.keys(columns).join(', '))
  return sql`(select ${sql.raw(typed.join(', '))}, n from unnest(${arrays}) with ordinality as given (${names}, n)) as ${sql.raw(alias)}`
}

export function elementTypeOf(type: ColumnType): ElementType {
  return type === 'instant' ? 'bigint' : type
}

function listsOf<Row>(rows: readonly Row[], columns: Columns<Row>): SQL[] {
  return Object.values(columns).map(([type, pick]) => {
    const values = rows.map(pick)
    return list(elementTypeOf(type), type === 'instant' ? values.map((ms) => ms && storableMs(ms as number)) : values)
  })
}
