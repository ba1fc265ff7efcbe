import { type Database, instant, sql } from '@meterstone/postgres/internal'
import { firstRows } from '../fragments.js'
import { steadyRegistry } from '../registry/lock.js'
import type { PruneStep, PruneStepResult } from './prune.js'

/**
 * Looks at the next `size` events after `after`, and strips those before `beforeMs` down to what tells a repeat. An event
 * stays whole while a destination may yet stage it: while it waits, and while it has an item that could be reissued.
 */
export async function pruneEvents(
  { query, schema: s }: Database,
  { beforeMs, size, dryRun }: PruneStep,
  after = '0',
): Promise<PruneStepResult> {
  // A dry run has deleted no items, so it overlooks those that a real run would have.
  const stays = dryRun ? sql`(settled_at < ${instant(beforeMs)} and not late) is not true` : sql`true`
  const events = sql`
    select tenant_key, seq, feature, at from ${s}.events
    where not pruned and seq > ${after}::bigint and exists (select from steady)
    order by seq`
  const [row] = await query<PruneStepResult & { steady: boolean }>(sql`
    with ${steadyRegistry(s)}, looked as (${firstRows(size, events)}), waiting as materialized (
      -- Of each feature, or of each blocked tenant's, the first event that waits. Later ones are taken to wait too.
      select coalesce(jsonb_object_agg(owner, first_seq), '{}') as firsts from (
        select jsonb_build_array(feature, blocked_tenant)::text as owner, min(first_seq) as first_seq from (
          select feature, null as blocked_tenant, first_seq from ${s}.new_events
          union all select feature, blocked_tenant, first_seq from ${s}.unstaged_events
        ) as groups group by feature, blocked_tenant
      ) as owners
    ), chosen as (
      select array_agg(seq) as seqs from looked e, waiting
      where at < ${instant(beforeMs)}
        and (seq >= least(
          (firsts -> jsonb_build_array(feature, null)::text)::bigint,
          (firsts -> jsonb_build_array(feature, tenant_key)::text)::bigint
        )) is not true
        and (select 1 from ${s}.items where event_seq = e.seq and ${stays} limit 1) is null
    ), stripped as (
      update ${s}.events set pruned = true, properties = null
      where seq = any((select seqs from chosen)::bigint[]) and not pruned and not ${dryRun}::boolean
    )
    select exists (select from steady) as steady, (select coalesce(cardinality(seqs), 0) from chosen) as count,
      (select max(seq)::text from looked having count(*) = ${size}::integer) as next`)
  return row?.steady ? row : { count: 0, next: after }
}
