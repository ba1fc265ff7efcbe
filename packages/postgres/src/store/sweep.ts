import type { Database } from '../database/database.js'
import { BY_KEY, type Statements, sameCounter } from '../schema/routine.js'
import { sql } from '../sql/statement.js'
import { instant, now, seconds } from '../sql/time.js'

const SWEEP_SIZE = 500
/** A receipt guards against a repeat from its own process, which is surely gone after this long without a write. */
const RECEIPT_SECONDS = 30 * 86_400

export const reapRoutines: Statements = (s) => [
  `-- Removes the lapsed holds of a counter whose lock the caller has, and returns what is still held. A hold that is
-- locked is being settled or renewed by a process that waits for this counter, so it is left to that process.
create or replace function ${s}.reap_holds(counter ${s}.counters, now_at timestamptz, next_new_lapse timestamptz)
returns numeric language plpgsql as $$
declare
  lapsed numeric;
begin
  with reaped as (
    delete from ${s}.holds h where ${sameCounter('h', 'counter')} and h.id = any (array(
      select l.id from ${s}.holds l where ${sameCounter('l', 'counter')} and l.expires_at <= now_at for update skip locked
    ))
    returning h.quantity
  )
  select coalesce(sum(quantity), 0) into lapsed from reaped;

  update ${s}.counters c set
    held = c.held - lapsed,
    next_lapse = least(next_new_lapse, (select min(h.expires_at) from ${s}.holds h where ${sameCounter('h', 'counter')}))
  where ${sameCounter('c', 'counter')};
  return counter.held - lapsed;
end $$`,

  `create or replace function ${s}.sweep_holds(now_at timestamptz) returns integer language plpgsql ${BY_KEY} as $$
declare
  counter ${s}.counters;
  swept integer := 0;
begin
  for counter in
    select c.* from (
      select distinct tenant_key, feature, period_start from ${s}.holds where expires_at <= now_at
      order by tenant_key, feature, period_start limit ${SWEEP_SIZE}
    ) as h join ${s}.counters c on ${sameCounter('c', 'h')}
    order by h.tenant_key, h.feature, h.period_start
    for no key update of c
  loop
    perform ${s}.reap_holds(counter, now_at, null);
    swept := swept + 1;
  end loop;
  return swept;
end $$`,
]

/**
 * Deletes the lapsed holds of counters that nobody has reserved on since.
 *
 * @example
 * await sweepHolds(databaseOf(store))
 */
export async function sweepHolds({ query, schema }: Database): Promise<void> {
  for (let swept = SWEEP_SIZE; swept === SWEEP_SIZE; ) {
    const [row] = await query<{ swept: number }>(sql`select ${schema}.sweep_holds(${now()}) as swept`)
    swept = row?.swept ?? 0
  }
}

/**
 * Deletes the receipts of processes that ended without `close()`, if their last write is before `beforeMs` and old.
 *
 * @example
 * await sweepReceipts(databaseOf(store), Date.parse('2026-01-01'))
 */
export async function sweepReceipts({ query, schema }: Database, beforeMs: number): Promise<void> {
  await query(sql`
    delete from ${schema}.receipts where written_at < least(${instant(beforeMs)}, ${now()} - ${seconds(RECEIPT_SECONDS)})`)
}
