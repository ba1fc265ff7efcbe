import type { Database } from '../database/database.js'
import { BY_KEY, type Statements, sameCounter } from '../schema/routine.js'
import { sql } from '../sql/statement.js'

const FOLD_SIZE = 2000
/** A read sums its counter's unfolded rows. With more than this it folds them, so it needs no worker to stay quick. */
const MAX_UNFOLDED = 100

export const foldRoutine: Statements = (s) => [
  `create or replace function ${s}.fold() returns integer language plpgsql ${BY_KEY} as $$
declare
  increments ${s}.increment[];
begin
  with picked as (
    select * from ${s}.unfolded order by tenant_key, feature, period_start, event_seq limit ${FOLD_SIZE} for update
  ), taken as (
    delete from ${s}.unfolded u using picked p where ${sameCounter('u', 'p')} and u.event_seq = p.event_seq returning u.*
  )
  select array(
    select (tenant_key, feature, period_start, period_end, at, quantity, event_seq, null, null)::${s}.increment from taken
  ) into increments;
  perform ${s}.add_to_counters(increments);
  return cardinality(increments);
end $$`,
]

/**
 * Adds to their counters the events that hosts' transactions have committed.
 *
 * @example
 * await foldIncrements(databaseOf(store))
 */
export async function foldIncrements({ query, schema }: Database): Promise<void> {
  for (let folded = FOLD_SIZE; folded === FOLD_SIZE; ) {
    const [row] = await query<{ folded: number }>(sql`select ${schema}.fold() as folded`)
    folded = row?.folded ?? 0
  }
}

/** For a call that has its answer already, so a fold that fails, as on a read-only replica, must not fail it. */
export async function foldIfCrowded(database: Database, unfoldedRows: number): Promise<void> {
  if (unfoldedRows > MAX_UNFOLDED) await foldIncrements(database).catch(() => {})
}
