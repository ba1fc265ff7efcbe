import { type Query, type SQL, sql } from '@meterstone/postgres/internal'
import { keepNumbersAhead } from '../sql/numbers.js'

/** Begins a change to the destinations. It waits for work that relies on them, and holds off more until it commits. */
export async function lockRegistry(query: Query, s: SQL): Promise<void> {
  await keepNumbersAhead(query, s)
  await query(sql`update ${s}.outbox_state set revision = revision + 1`)
}

/** Keeps the destinations as they are for the rest of the transaction. */
export async function shareRegistry(query: Query, s: SQL): Promise<void> {
  await keepNumbersAhead(query, s)
  await query(sql`select from ${s}.outbox_state for share`)
}

/**
 * A CTE named `steady`, for a statement that must see every destination. It has a row only if the destinations are
 * still as the statement's snapshot shows them, and then they stay so. Without the row, do nothing and try again.
 */
export function steadyRegistry(s: SQL): SQL {
  return sql`steady as (select from ${s}.outbox_state where revision = (select revision from ${s}.outbox_state) for share)`
}
