import type { NewEvent, RecordResult } from '@meterstone/core'
import type { Database } from '../database/database.js'
import { BY_KEY, type Statements } from '../schema/routine.js'
import { type Columns, columnLists } from '../sql/arrays.js'
import { sql } from '../sql/statement.js'
import { storable } from '../sql/storable.js'
import { argumentsOf, INCREMENT_COLUMNS, parameters, rowsOf } from './columns.js'
import { PATIENCE } from './count-events.js'
import { recordOne } from './record-one.js'
import { storedEventJson } from './stored-event.js'

const COLUMNS: Columns<NewEvent> = {
  ...INCREMENT_COLUMNS,
  id: ['text', (event) => event.id],
  period_source: ['text', (event) => storable(event.periodSource)],
  properties: ['text', (event) => event.properties],
}
const NAMES = Object.keys(COLUMNS).join(', ')
const RECORDED: RecordResult = { status: 'recorded' }

/** Looking for repeats makes an insert a third dearer, so it is done only for this many batches after one is met. */
const WARY_BATCHES = 100

interface Unrecorded {
  /** In its batch, from 1. */
  place: number
  /** A `RecordResult`, as JSON. */
  result: string
}

const insertEvents = (s: string, onConflict: string): string => `with inserted as (
      insert into ${s}.events (${NAMES})
      select ${NAMES} from ${rowsOf('batch', COLUMNS)} ${onConflict}
      returning (tenant_key, feature, period_start, period_end, at, quantity, seq, null, null)::${s}.increment as increment
    )
    select array(select increment from inserted) into added`

export const recordRoutines: Statements = (s) => [
  `create or replace function ${s}.insert_events(wary boolean, ${parameters('batch', COLUMNS)}) returns ${s}.increment[]
language plpgsql as $$
declare
  added ${s}.increment[];
begin
  if wary then
    ${insertEvents(s, 'on conflict (tenant_key, feature, id) do nothing')};
  else
    ${insertEvents(s, '')};
  end if;
  return added;
end $$`,

  `-- Returns a row for each event that it did not record. If it was not wary and met a repeat, it changes nothing, and
-- returns place 0.
create or replace function ${s}.record_events(in_host_tx boolean, wary boolean, ${parameters('batch', COLUMNS)})
returns table (place integer, result text) language plpgsql ${BY_KEY} as $$
declare
  added ${s}.increment[] := '{}';
  busy integer[] := '{}';
  busy_identities text[] := '{}';
  usual_timeout text := current_setting('lock_timeout');
  setting text;
begin
  if in_host_tx then
    added := ${s}.insert_events(true, ${argumentsOf('batch', COLUMNS)});
  else
    setting := set_config('lock_timeout', '${PATIENCE}', true);
    begin
      added := ${s}.insert_events(wary, ${argumentsOf('batch', COLUMNS)});
    exception when unique_violation then
      if wary then
        raise;
      end if;
      return query select 0, null;
      return;
    when lock_not_available then
      added := '{}';
      -- The shortest wait there is, since the rest of the batch sits through one for each busy event.
      setting := set_config('lock_timeout', '1ms', true);
      for i in 1 .. cardinality(batch_id) loop
        declare
          added_before ${s}.increment[] := added;
          event_identity text := (batch_tenant_key[i], batch_feature[i], batch_id[i])::text;
        begin
          -- Many repeats of one event cost their batch one wait, not one each.
          if event_identity = any (busy_identities) then
            busy := busy || i;
          else
            added := added || ${s}.insert_events(true, ${argumentsOf('batch', COLUMNS, '[i:i]')});
          end if;
        exception when lock_not_available then
          -- A rollback undoes the insert, but not the assignment.
          added := added_before;
          busy := busy || i;
          busy_identities := busy_identities || event_identity;
        end;
      end loop;
    end;
    setting := set_config('lock_timeout', usual_timeout, true);
  end if;

  if cardinality(added) > 0 then
    perform ${s}.count_events(added, in_host_tx);
  end if;
  if cardinality(added) < cardinality(batch_id) then
    return query
    select unnest(busy), '{"status":"busy"}'
    union all
    select e.n::integer, json_build_object('status', 'exists', 'event', ${storedEventJson('e')})::text
    from (
      select batch.n, stored.*, row_number() over (partition by stored.seq order by batch.n) as nth
      from ${rowsOf('batch', COLUMNS)} join ${s}.events as stored using (tenant_key, feature, id)
      where batch.n <> all (busy)
    ) as e
    where e.nth > 1 or e.seq not in (select event_seq from unnest(added));
  end if;
end $$`,
]

export function eventRecorder(
  database: Database,
): (events: readonly NewEvent[], tx?: unknown) => Promise<RecordResult[]> {
  let waryBatches = 0

  function unrecorded(events: readonly NewEvent[], wary: boolean, tx: unknown): Promise<Unrecorded[]> {
    const statement = sql`
      select * from ${database.schema}.record_events(${tx !== undefined}::boolean, ${wary}::boolean, ${columnLists(events, COLUMNS)})`
    return tx !== undefined ? database.queryIn(tx, statement) : database.query(statement)
  }

  return async (events, tx) => {
    if (tx === undefined && events.length === 1 && (await recordOne(database, events[0] as NewEvent))) return [RECORDED]
    let others = await unrecorded(events, waryBatches > 0 || events.length === 1, tx)
    if (others[0]?.place === 0) others = await unrecorded(events, true, tx)
    waryBatches = others.length > 0 ? WARY_BATCHES : Math.max(0, waryBatches - 1)

    const results = events.map(() => RECORDED)
    for (const { place, result } of others) results[place - 1] = JSON.parse(result)
    return results
  }
}
