import type { CounterKey } from '@meterstone/core'
import { firstRows, key, keyFields, keyWithin, type Query, type SQL, sql } from '@meterstone/postgres/internal'

// Work on a whole table goes in steps, so that no statement outlasts the store's deadline or a role's statement_timeout.

/** A step of this many rows takes a tenth of a second or so. */
const STEP_SIZE = 4000

/** Conditions that split a table into steps, by a `bigint` column that is its primary key. */
export async function* stepsById(query: Query, table: SQL, id: SQL): AsyncGenerator<SQL> {
  for (let after = sql`true`; ; ) {
    const ids = firstRows(STEP_SIZE, sql`select ${id} from ${table} where ${after} order by ${id}`)
    const [step] = await query<{ last: string | null }>(sql`select max(${id})::text as last from (${ids}) as step`)
    if (!step?.last) return
    yield sql`${after} and ${id} <= ${step.last}::bigint`
    after = sql`${id} > ${step.last}::bigint`
  }
}

/** Conditions on the alias `p` that split a table into steps, by the counter key with which its primary key begins. */
export async function* stepsByCounter(query: Query, table: SQL): AsyncGenerator<SQL> {
  let after: CounterKey | undefined
  do {
    const last = await lastOfStep(
      query,
      sql`select ${key()} from ${table} p where ${keyWithin('p', after)} order by ${key()}`,
    )
    yield keyWithin('p', after, last)
    after = last
  } while (after)
}

/** The key at which a step through `keys`, which are in order, ends. Undefined if it is the last step. */
export async function lastOfStep(query: Query, keys: SQL, size = STEP_SIZE): Promise<CounterKey | undefined> {
  const [last] = await query<CounterKey>(
    sql`select ${keyFields('k')} from (${firstRows(size, keys)}) as k offset ${size - 1}::integer`,
  )
  return last
}
