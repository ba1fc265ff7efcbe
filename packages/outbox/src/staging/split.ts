import type { CounterKey } from '@meterstone/core'
import {
  feed,
  KEY_COLUMNS,
  key,
  keyWithin,
  now,
  type Query,
  type SQL,
  sameCounter,
  seconds,
  sql,
  table,
} from '@meterstone/postgres/internal'
import type { OutboxContext } from '../context.js'
import type { Registered } from '../destination.js'
import { AT_ONCE } from '../sql/due.js'
import { nextWorkNumber } from '../sql/numbers.js'
import { inWindows, isOwnRow, PROGRESS_KEY } from '../sql/progress.js'

/** A split ends with the counter that has this combination of it, so that it takes a second or so. */
const COMBINATIONS_PER_SPLIT = 50_000

/**
 * Shares out what counters have gained among their groups, and queues each group that has a share. From there a group is
 * staged as a counter is. It may get to only the first of the counters, and leave the others queued.
 */
export function splitCounters(
  { database, windowSeconds }: OutboxContext,
  destination: Registered,
  counters: readonly CounterKey[],
): Promise<void> {
  const s = database.schema
  const given = table('given', counters, {
    ...KEY_COLUMNS,
    wanted: ['jsonb', ({ feature }) => JSON.stringify(destination.groupBy.get(feature) ?? [])],
  })
  const all = sql`select distinct ${key()}, wanted from ${given} order by ${key()}`

  return database.transaction(async (query) => {
    const [last] = await query<CounterKey>(feed.keyAtCombination(s, all, COMBINATIONS_PER_SPLIT))
    const chosen = sql`select * from (${all}) as k where ${keyWithin('k', undefined, last)}`
    const rowsOf = (alias: string): SQL =>
      sql`select * from ${s}.progress p where ${sameCounter('p', alias)} and destination_id = ${destination.id}::integer`

    // Each later statement has a snapshot of its own, in which these rows can no longer change.
    await query(
      sql`select count(*) from (${chosen}) as k cross join lateral (${rowsOf('k')} order by scope for no key update) as p`,
    )
    await decideGrouping(query, s, destination.id, chosen, rowsOf)
    await query(sql`
      with own as (
        select o.* from (${chosen}) as k cross join lateral (${rowsOf('k')} and ${isOwnRow('p')} offset 0) as o
        where o.due_at is not null and o.group_by is not null
      ), shares as (
        select ${key('own')}, own.first_change, own.waiting_since, grouped.* from own cross join lateral (
          select (select jsonb_object_agg(name, dimensions -> name) from unnest(own.group_by) as name) as dimensions, sum(gain) as gain
          from (
            select dimensions, ${inWindows(destination, 'c')} as gain from (${feed.combinationsOf(s, 'own')}) as c
            union all select dimensions, -covered from (${rowsOf('own')}) as covered
          ) as parts
          group by 1
        ) as grouped
      ), queued as (${queueGroups(s, destination.id)})
      update ${s}.progress p set
        due_at = null, first_change = null, blocked_reason = null, failures = 0,
        next_window_at = ${now()} + ${seconds(windowSeconds)}
      from own where ${sameCounter('p', 'own')} and p.destination_id = ${destination.id}::integer and ${isOwnRow('p')}`)
  })
}

/**
 * A counter takes the grouping that is wanted now, unless it has had a window. The groups of one that it gives up are
 * emptied. Its own row is left queued, in the place of the first of its rows that was.
 */
async function decideGrouping(
  query: Query,
  s: SQL,
  id: number,
  chosen: SQL,
  rowsOf: (alias: string) => SQL,
): Promise<void> {
  const ours = sql`${sameCounter('p', 'decided')} and p.destination_id = ${id}::integer`
  await query(sql`
    with decided as (
      select ${key('k')}, stored.*,
        case when is_fixed then was else nullif(array(select jsonb_array_elements_text(wanted)), '{}') end as group_by
      from (${chosen}) as k cross join lateral (
        select bool_or(windows > 0 or is_grouping_fixed) as is_fixed, max(group_by) as was, min(due_at) as due_at,
          min(first_change) as first_change, min(waiting_since) filter (where due_at is not null) as waiting_since
        from (${rowsOf('k')}) as p
      ) as stored
      where stored.due_at is not null
    ), emptied as (
      update ${s}.progress p set
        target = null, due_at = null, first_change = null, blocked_reason = null, failures = 0, revision = p.revision + 1
      from decided where ${ours} and not ${isOwnRow('p')} and (decided.group_by = was) is not true
        and (p.target is not null or p.due_at is not null)
    )
    update ${s}.progress p set
      group_by = decided.group_by, is_grouping_fixed = is_fixed, revision = p.revision + 1,
      due_at = decided.due_at, first_change = decided.first_change, waiting_since = decided.waiting_since
    from decided where ${ours} and ${isOwnRow('p')}`)
}

/** Gives each row of a CTE named `shares` its `gain`. One that is blocked keeps its delay. */
function queueGroups(s: SQL, id: number): SQL {
  return sql`
    insert into ${s}.progress as p (${PROGRESS_KEY}, dimensions, target, due_at, first_change, last_change, waiting_since)
    select ${key('g')}, ${id}::integer, ${feed.scopeOf(s, sql`g.dimensions`)}, g.dimensions, gain,
      case when gain <> 0 then ${AT_ONCE} end, case when gain <> 0 then g.first_change end, number, g.waiting_since
    from shares g, (select ${nextWorkNumber(s)} as number) as one
    on conflict (${PROGRESS_KEY}) do update set
      target = p.covered + excluded.target,
      revision = p.revision + 1,
      last_change = excluded.last_change,
      due_at = case when excluded.target <> 0 then coalesce(p.due_at, excluded.due_at) end,
      first_change = case when excluded.target <> 0 then coalesce(p.first_change, excluded.first_change) end,
      blocked_reason = case when excluded.target <> 0 then p.blocked_reason end,
      waiting_since = case when p.due_at is null then excluded.waiting_since else p.waiting_since end
    where excluded.target <> 0 or p.target is distinct from p.covered or p.due_at is not null`
}
