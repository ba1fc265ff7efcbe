import type { SQL } from '../sql/statement.js'
import { parserOf, TEXT_OID } from './values.js'

/** A pool, a transaction or a reserved connection of postgres.js. */
export interface Sql {
  unsafe(text: string, values?: unknown[], options?: object): Pending
  typed(value: string | null, oid: number): unknown
}

export interface Transform {
  from?: ((value: unknown) => unknown) | undefined
}

export interface Pool extends Sql {
  reserve(): Promise<Sql & { release(): void }> & { cancel?(): void }
  options: {
    max: number | string
    host: string[]
    port: number[]
    path: string | false
    database: string | null
    user: unknown
    socket: unknown
    transform: { column: Transform; row: Transform }
  }
}

type RawRows = ({ toString(): string } | null)[][] & { columns?: { name: string; type: number }[] | null }

/** A statement that is sent when it is awaited. */
export interface Pending extends PromiseLike<RawRows> {
  raw(): Pending
  transform(isOn: false): Pending
}

export type Prepare = (statement: SQL) => Pending

/**
 * Version 4 sends a statement in two halves unless it knows the type of every parameter, which costs a round trip. So
 * it is told that they are all text, which each statement casts anyway. Raw rows bypass the host's parsers.
 */
export function prepare(sql: Sql, { text, values }: SQL): Pending {
  const parameters = values.map((value) => sql.typed(value, TEXT_OID))
  return sql.unsafe(text, parameters).raw()
}

export async function rowsOf<Row>(pending: Pending): Promise<Row[]> {
  const rows = await pending
  const columns = (rows.columns ?? []).map(({ name, type }) => ({ name, parse: parserOf(type) }))
  const parsed: Row[] = []
  for (const values of rows) {
    const row: Record<string, unknown> = {}
    let index = 0
    for (const { name, parse } of columns) {
      const bytes = values[index++]
      row[name] = bytes ? parse(bytes.toString()) : null
    }
    parsed.push(row as Row)
  }
  return parsed
}
