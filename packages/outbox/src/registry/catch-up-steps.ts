import type { CounterKey } from '@meterstone/core'
import { feed, firstRows, key, keyWithin, now, type Query, type SQL, sql } from '@meterstone/postgres/internal'
import { accountedFor } from '../operator/books.js'
import { AT_ONCE } from '../sql/due.js'
import { nextWorkNumber } from '../sql/numbers.js'
import { lastOfStep, stepsById } from '../sql/steps.js'
import { handOutEvents, queueCounters, queueEvents } from '../staging/queue.js'
import { inWindows } from '../staging/windows.js'
import type { CatchUpKind } from './catch-ups.js'
import { type FeatureSet, inSet, listed } from './feature-list.js'
import type { Stored } from './stored.js'

// Each step resolves to the place that it reached, or to undefined if it was the last.

/** Other destinations' collecting may wait for a step, so it is kept to a twentieth of a second or so. */
const STEP_SIZE = 2000

export interface CatchUp<Place> {
  id: string
  kind: CatchUpKind
  destination: Pick<Stored, 'id' | 'mode'>
  features: FeatureSet
  itemsOf: number | null
  reached: Place | null
}

/** A pruned event can no longer be sent by itself, so its quantity is uncovered, and goes in a window. */
export async function replayStep(
  query: Query,
  s: SQL,
  { destination: { id }, features, reached }: CatchUp<feed.EventIdentity>,
): Promise<feed.EventIdentity | undefined> {
  const whole = sql`
    select tenant_key, feature, seq, ${now()} as written_at, d.id, d.features
    from walked join ${s}.destinations d on d.id = ${id}::integer where not pruned and ${inSet(features)}`
  const [last] = await query<feed.EventIdentity>(sql`
    with ${handingOutAll(s)}, walked as (${firstRows(STEP_SIZE, feed.eventsByIdentity(s, reached ?? undefined))}),
    queued as (${queueEvents(s, whole)}),
    uncovered as (
      insert into ${s}.progress as p (${key()}, destination_id, covered)
      select ${key()}, ${id}::integer, -sum(quantity) from walked where pruned and ${inSet(features)}
      group by ${key()} order by ${key()}
      on conflict (${key()}, destination_id) do update set covered = p.covered + excluded.covered, revision = p.revision + 1
    )
    select tenant_key as "tenantKey", feature, id from walked
    order by tenant_key, feature, id offset ${STEP_SIZE - 1}::integer`)
  return last
}

export async function queueStep(
  query: Query,
  s: SQL,
  { destination: { id }, features, reached }: CatchUp<CounterKey>,
): Promise<CounterKey | undefined> {
  const after = reached ?? undefined
  const last = await lastOfStep(query, feed.counterKeys(s, after), STEP_SIZE)
  const wanted = sql`
    select ${key('t')}, d.id, ${now()} as changed_at
    from (${feed.totalsWithin(s, after, last)}) as t join ${s}.destinations d on d.id = ${id}::integer
    where ${inSet(features)} and ${listed('d.features')}`
  await query(queueCounters(s, wanted))
  return last
}

/** It is one statement, so the events that it passes over are exactly those in the totals that it skips. */
export async function skipStep(
  query: Query,
  s: SQL,
  { kind, destination, features, itemsOf, reached }: CatchUp<CounterKey>,
): Promise<CounterKey | undefined> {
  const { id, mode } = destination
  const after = reached ?? undefined
  if (!after && itemsOf === id) await dropGroups(query, s, sql`destination_id = ${id}::integer and ${inSet(features)}`)
  const last = await lastOfStep(query, feed.counterKeys(s, after), STEP_SIZE)

  const inItems = kind === 'skip' ? sql`part not in ('counted', 'skipped', 'never_received')` : sql`false`
  // What the retired destination skipped or has in its items, less the items that it certainly lacks.
  const received = sql`case part when 'counted' then 0 when 'never_received' then -quantity else quantity end`
  const sum = (of: SQL, where: SQL = sql`true`): SQL => sql`coalesce(sum(${of}) filter (where ${where}), 0)`
  await query(sql`
    with ${mode === 'events' ? sql`${handingOutAll(s)},` : sql``}
    page as (select * from (${feed.totalsWithin(s, after, last)}) as t where ${inSet(features)}),
    parts as (
      select ${key()}, 'counted' as part, used as quantity, ${inWindows(destination, 'page')} as in_windows from page
      ${itemsOf === null ? sql`` : sql`union all select *, 0 from (${accountedFor(s, itemsOf)}) as accounted`}
    ), sums as (
      select ${key()}, sum(in_windows) as in_windows, ${sum(sql`quantity`, sql`part = 'counted'`)} as counted,
        ${sum(sql`quantity`, inItems)} as in_items, ${sum(received)} as received
      from parts p where ${keyWithin('p', after, last)} group by ${key()} having bool_or(part = 'counted')
    )
    insert into ${s}.progress as p
      (${key()}, destination_id, covered, skipped, due_at, waiting_since, first_change, last_change)
    select ${key()}, ${id}::integer, in_windows - owed, counted - in_items - owed,
      case when owed <> 0 then ${AT_ONCE} end, ${now()}, case when owed <> 0 then number end, number
    from sums, (select ${nextWorkNumber(s)} as number) as one,
      lateral (select ${kind === 'hand_over' ? sql`counted - received` : sql`0`} as owed) as left_over
    order by ${key()}
    on conflict (${key()}, destination_id) do update set
      covered = excluded.covered, skipped = excluded.skipped, revision = p.revision + 1,
      due_at = coalesce(excluded.due_at, p.due_at), first_change = coalesce(p.first_change, excluded.first_change)`)
  return last
}

/** Deletes the groups of events that match. */
export async function dropGroups(query: Query, s: SQL, where: SQL): Promise<void> {
  for await (const step of stepsById(query, sql`${s}.event_groups`, sql`id`)) {
    await query(sql`delete from ${s}.event_groups where ${step} and ${where}`)
  }
}

function handingOutAll(s: SQL): SQL {
  return sql`${feed.takeNewEvents(s, sql`taken`, { size: null, onlyIf: sql`true` })}, handed_out as (${handOutEvents(s)})`
}
