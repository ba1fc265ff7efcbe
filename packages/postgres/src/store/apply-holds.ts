import type { HoldBatch, HoldBatchResult, HoldEnd, HoldKey, Reservation } from '@meterstone/core'
import type { Database } from '../database/database.js'
import { BY_KEY, type Statements, sameCounter } from '../schema/routine.js'
import { type Columns, columnLists } from '../sql/arrays.js'
import { sql } from '../sql/statement.js'
import { now, seconds } from '../sql/time.js'
import { argumentsOf, COUNTER_COLUMNS, INCREMENT_COLUMNS, parameters, rowsOf } from './columns.js'
import { foldIfCrowded } from './fold.js'

const HOLD: Columns<HoldKey> = { ...COUNTER_COLUMNS, id: ['text', (hold) => hold.holdId] }
const HOLD_END: Columns<HoldEnd> = { ...HOLD, ...INCREMENT_COLUMNS }
const RESERVATION: Columns<Reservation> = {
  ...HOLD,
  period_end: ['bigint', (reservation) => reservation.periodEnd],
  quantity: ['numeric', (reservation) => reservation.quantity],
  allowed: ['numeric', (reservation) => reservation.limit],
}

const flushedSeq = (s: string): string =>
  `'flushedSeq', coalesce((select seq from ${s}.receipts where writer = flush_writer), 0)`

/**
 * Each counter is written once: its hold ends and all its reservations are added together, which takes its lock.
 * The reservations are then decided in order, and any that do not fit are taken off again.
 */
export const applyHoldsRoutines: Statements = (s) => [
  `create or replace function ${s}.end_holds(${parameters('settled', HOLD_END)}) returns ${s}.increment[]
language plpgsql as $$
declare
  increments ${s}.increment[];
begin
  with ended as (
    delete from ${s}.holds h using ${rowsOf('settled', HOLD_END)}
    where ${sameCounter('h', 'settled')} and h.id = settled.id
    returning (h.tenant_key, h.feature, h.period_start, settled.period_end, null, 0, null, -h.quantity, null)::${s}.increment as i
  )
  select array(
    select i from ended
    union all
    select (tenant_key, feature, period_start, period_end, at, quantity, null, null, null)::${s}.increment
    from ${rowsOf('settled', HOLD_END)} where quantity <> 0
  ) into increments;
  return increments;
end $$`,

  `create or replace function ${s}.apply_holds(
  writer_id text, write_seq bigint, flush_writer text, now_at timestamptz, lifetime interval,
  ${parameters('settled', HOLD_END)},
  ${parameters('renewal', HOLD)},
  ${parameters('wanted', RESERVATION)}
) returns json language plpgsql ${BY_KEY} as $$
declare
  expiry timestamptz := now_at + lifetime;
  increments ${s}.increment[] := '{}';
  renewed bigint[] := '{}';
  granted boolean[] := array_fill(true, array[cardinality(wanted_id)]);
  seen_used numeric[] := array_fill(0::numeric, array[cardinality(wanted_id)]);
  seen_held numeric[] := seen_used;
  most_unfolded bigint := 0;
  holding numeric;
  asked record;
  i bigint;
begin
  if not ${s}.take_receipt(writer_id, write_seq, now_at) then
    return json_build_object('repeat', true, ${flushedSeq(s)});
  end if;

  if cardinality(settled_id) > 0 then
    increments := ${s}.end_holds(${argumentsOf('settled', HOLD_END)});
  end if;

  if cardinality(renewal_id) > 0 then
    with extended as (
      update ${s}.holds h set expires_at = greatest(h.expires_at, expiry)
      from (
        select tenant_key, feature, period_start, id, array_agg(n) as places
        from ${rowsOf('renewal', HOLD)} group by 1, 2, 3, 4
      ) as r
      where ${sameCounter('h', 'r')} and h.id = r.id and h.expires_at > now_at
      returning r.places
    )
    select array(select unnest(places) from extended) into renewed;
  end if;

  perform ${s}.add_to_counters(increments || array(
    select (tenant_key, feature, period_start, period_end, null, 0, null, quantity, expiry)::${s}.increment
    from ${rowsOf('wanted', RESERVATION)}
  ));

  if cardinality(wanted_id) > 0 then
    for asked in
      select c as counter, w.places, w.quantity, trim_scale((c).used + coalesce(u.quantity, 0)) as used, u.unfolded
      from (
        select tenant_key, feature, period_start, array_agg(n order by n) as places, sum(quantity) as quantity
        from ${rowsOf('wanted', RESERVATION)} group by 1, 2, 3
      ) as w
      cross join lateral (select c from ${s}.counters c where ${sameCounter('c', 'w')} limit 1) as locked
      cross join lateral (
        select sum(u.quantity) as quantity, count(*) as unfolded from ${s}.unfolded u where ${sameCounter('u', 'w')}
      ) as u
    loop
      most_unfolded := greatest(most_unfolded, asked.unfolded);
      holding := (asked.counter).held - asked.quantity;
      if (asked.counter).next_lapse <= now_at then
        holding := ${s}.reap_holds(asked.counter, now_at, expiry) - asked.quantity;
      end if;
      foreach i in array asked.places loop
        seen_used[i] := asked.used;
        seen_held[i] := trim_scale(holding);
        if asked.used + holding + wanted_quantity[i] > wanted_allowed[i] then
          granted[i] := false;
        else
          holding := holding + wanted_quantity[i];
        end if;
      end loop;
    end loop;

    insert into ${s}.holds (tenant_key, feature, period_start, id, quantity, expires_at)
    select tenant_key, feature, period_start, id, quantity, expiry
    from ${rowsOf('wanted', RESERVATION)} where granted[n] and quantity > 0;

    if false = any (granted) then
      perform ${s}.add_to_counters(array(
        select (tenant_key, feature, period_start, period_end, null, 0, null, -quantity, null)::${s}.increment
        from ${rowsOf('wanted', RESERVATION)} where not granted[n]
      ));
    end if;
  end if;

  return json_build_object(
    'renewed', renewed, 'granted', granted, 'used', seen_used::text[], 'held', seen_held::text[], 'unfolded', most_unfolded,
    ${flushedSeq(s)}
  );
end $$`,
]

interface Answer {
  repeat?: true
  /** The places, from 1, of the holds that were renewed. */
  renewed: number[]
  granted: boolean[]
  used: string[]
  held: string[]
  unfolded: number
  flushedSeq: number
}

export async function applyHolds(database: Database, batch: HoldBatch): Promise<HoldBatchResult> {
  const [row] = await database.query<{ answer: string }>(sql`
    select ${database.schema}.apply_holds(
      ${batch.receipt.writer}::text, ${batch.receipt.seq}::bigint, ${batch.flushWriter}::text,
      ${now()}, ${seconds(batch.holdSeconds)},
      ${columnLists(batch.ends, HOLD_END)},
      ${columnLists(batch.renewals, HOLD)},
      ${columnLists(batch.reservations, RESERVATION)}
    )::text as answer`)
  const answer: Answer = JSON.parse((row as { answer: string }).answer)
  if (answer.repeat) return { renewed: [], decisions: [], flushedSeq: answer.flushedSeq }
  await foldIfCrowded(database, answer.unfolded)
  const renewed = new Set(answer.renewed)
  return {
    renewed: batch.renewals.map((_, index) => renewed.has(index + 1)),
    decisions: answer.granted.map((granted, index) => ({
      granted,
      used: answer.used[index] as string,
      held: answer.held[index] as string,
    })),
    flushedSeq: answer.flushedSeq,
  }
}
