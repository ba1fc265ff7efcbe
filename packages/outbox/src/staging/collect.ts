import type { CounterKey } from '@meterstone/core'
import { type Database, foldIncrements, milliseconds, type SQL, sql } from '@meterstone/postgres/internal'
import { AT_ONCE, firstRows, keyAfter, keyOf, nextMark } from '../fragments.js'
import { listed } from '../registry/feature-list.js'
import { steadyRegistry } from '../registry/lock.js'

/** Writers wait for the counters in one step, so it is kept to a few milliseconds. */
const COLLECT_SIZE = 500

/** Turns what the meter has written since last time into work for each destination. It costs what has changed. */
export async function collect(database: Database): Promise<void> {
  await foldIncrements(database)
  await collectEvents(database)
  await collectCounters(database)
}

/** Gives each row of a CTE named `taken`, from `new_events`, to the destinations `d` that follow its feature. */
export function handOutEvents(s: SQL, only: SQL = sql`true`): SQL {
  return sql`
    insert into ${s}.unstaged_events (id, destination_id, due_at, feature, first_seq, size, seqs)
    select ${nextMark(s)}, d.id, case when ${listed('d.features')} then ${AT_ONCE} end,
      feature, first_seq, cardinality(seqs), seqs
    from taken join ${s}.destinations d on d.mode = 'events' and d.retired_at is null and ${listed('d.followed')} and ${only}
    order by first_seq`
}

/** Queues for staging each row of `wanted`, which has a counter's key and a destination's `id`. */
export function queueCounters(s: SQL, wanted: SQL): SQL {
  return sql`
    insert into ${s}.progress as p (tenant_key, feature, period_start, destination_id, due_at, queued, touched)
    select tenant_key, feature, period_start, id, ${AT_ONCE}, mark, mark
    from (${wanted}) as wanted, (select ${nextMark(s)} as mark) as one
    order by tenant_key, feature, period_start, id
    on conflict (tenant_key, feature, period_start, destination_id) do update
    set due_at = coalesce(p.due_at, p.next_window_at), queued = coalesce(p.queued, excluded.queued), touched = excluded.touched`
}

async function collectEvents({ query, schema: s }: Database): Promise<void> {
  for (let done = false; !done; ) {
    const commits = sql`
      select first_seq from ${s}.new_events where exists (select from steady)
      order by first_seq`
    const [row] = await query<{ done: boolean }>(sql`
      with ${steadyRegistry(s)}, taken as (
        delete from ${s}.new_events where first_seq = any(array(${firstRows(COLLECT_SIZE, commits, sql`for update`)}))
        returning *
      ), handed_out as (${handOutEvents(s)})
      select exists (select from steady) and count(*) < ${COLLECT_SIZE}::integer as done from taken`)
    done = row?.done ?? true
  }
}

async function collectCounters({ query, schema: s }: Database): Promise<void> {
  let after: CounterKey | undefined
  for (let done = false; !done; ) {
    const wanted = sql`
      select c.*, d.id from seen c join ${s}.destinations d
      on d.retired_at is null and ${listed('d.features')} and (d.mode = 'windows' or c.used <> c.evented)`
    const changed = sql`
      select tenant_key, feature, period_start from ${s}.counters c
      where changed and ${keyAfter('c', after)} and exists (select from steady)
      order by tenant_key, feature, period_start`
    const [row] = await query<{ done: boolean; last: string | null }>(sql`
      with ${steadyRegistry(s)}, picked as (
        select array_agg(tenant_key) as tenant_keys, array_agg(feature) as features, array_agg(period_start) as starts
        from (${firstRows(COLLECT_SIZE, changed, sql`for no key update`)}) as locked
      ), seen as (
        update ${s}.counters c set changed = false
        from picked, unnest(tenant_keys, features, starts) as k (tenant_key, feature, period_start)
        where ${keyOf('c')} = ${keyOf('k')}
        returning c.tenant_key, c.feature, c.period_start, c.used, c.evented
      ), queued as (${queueCounters(s, wanted)})
      select exists (select from steady) and (select count(*) from seen) < ${COLLECT_SIZE}::integer as done, (
        select json_build_object('tenantKey', tenant_key, 'feature', feature, 'periodStart', ${milliseconds('period_start')})::text
        from seen order by tenant_key desc, feature desc, period_start desc limit 1
      ) as last`)
    done = row?.done ?? true
    if (row?.last) after = JSON.parse(row.last)
  }
}
