import type { NewEvent } from '@meterstone/core'
import type { Database } from '../database/database.js'
import type { Statements } from '../schema/routine.js'
import { sql } from '../sql/statement.js'
import { storable } from '../sql/storable.js'
import { instantOf, storableStart } from '../sql/time.js'
import { upsertCounters } from './add-to-counters.js'
import { PATIENCE } from './count-events.js'

const NEW_COUNTER =
  'values (for_tenant, for_feature, starts, ends, occurred, amount, amount, 0, null, its_day, amount, true)'

/**
 * A lone caller has nobody to share the cost of starting set-based statements with, which is half of its wait. This does
 * the everyday case in plain ones: a new event, with nothing in its way. It changes nothing unless it returns true.
 */
export const recordOneRoutine: Statements = (s) => [
  `create or replace function ${s}.record_one(
  for_tenant text, for_feature text, new_id text, given_quantity text,
  at_ms text, start_ms text, end_ms text, given_source text, given_properties text
) returns boolean language plpgsql set lock_timeout = '${PATIENCE}' set enable_seqscan = off as $$
declare
  amount numeric := given_quantity;
  occurred timestamptz := ${instantOf('at_ms::bigint')};
  starts timestamptz := ${instantOf('start_ms::bigint')};
  ends timestamptz := ${instantOf('end_ms::bigint')};
  its_day date := (occurred at time zone 'UTC')::date;
  new_seq bigint;
begin
  insert into ${s}.events (tenant_key, feature, id, quantity, at, period_start, period_end, period_source, properties)
  values (for_tenant, for_feature, new_id, amount, occurred, starts, ends, given_source, given_properties)
  on conflict do nothing returning seq into new_seq;
  if not found then
    return false;
  end if;

  insert into ${s}.new_events (feature, first_seq, seqs) values (for_feature, new_seq, array[new_seq]);

  -- Cheaper than an upsert, and enough for all but the first event of a day.
  update ${s}.counters set
    used = used + amount, evented = evented + amount, day_used = day_used + amount,
    newest_at = greatest(newest_at, occurred), changed = true
  where tenant_key = for_tenant collate "C" and feature = for_feature collate "C" and period_start = starts
    and period_end = ends and day = its_day;
  if not found then${upsertCounters(s, NEW_COUNTER)};
  end if;
  return true;
exception when lock_not_available then
  return false;
end $$`,
]

/** Resolves to false if the event is left for `record_events` to deal with. */
export async function recordOne({ query, schema }: Database, event: NewEvent): Promise<boolean> {
  if (event.quantity === '0') return false
  const { tenantKey, feature, id, quantity, at, periodEnd, periodSource, properties } = event
  const [row] = await query<{ recorded: boolean }>(
    sql`select ${schema}.record_one(${tenantKey}, ${feature}, ${id}, ${quantity}, ${`${at}`}, ${`${storableStart(event)}`}, ${`${periodEnd}`}, ${storable(periodSource)}, ${properties}) as recorded`,
  )
  return row?.recorded === true
}
