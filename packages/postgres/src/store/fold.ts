import type { Database } from '../database/database.js'
import { sql } from '../sql/statement.js'

const FOLD_SIZE = 2000
/** A read sums its counter's unfolded rows. With more than this it folds them, so it needs no worker to stay quick. */
const MAX_UNFOLDED = 100

/**
 * Adds to their counters the events that hosts' transactions have committed.
 *
 * @example
 * await foldEvents(databaseOf(store))
 */
export async function foldEvents({ query, schema }: Database): Promise<void> {
  for (let folded = FOLD_SIZE; folded === FOLD_SIZE; ) {
    const [row] = await query<{ folded: number }>(sql`select ${schema}.fold_events(${FOLD_SIZE}::integer) as folded`)
    folded = row?.folded ?? 0
  }
}

/** For a call that has its answer already, so a fold that fails, as on a read-only replica, must not fail it. */
export async function foldIfCrowded(database: Database, unfoldedRows: number): Promise<void> {
  if (unfoldedRows > MAX_UNFOLDED) await foldEvents(database).catch(() => {})
}
