import { type Database, feed, firstRows, instant, sql } from '@meterstone/postgres/internal'
import { awaitsCatchUp } from '../registry/catch-ups.js'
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
  const events = feed.eventsInSequence(s, after, sql`exists (select from steady)`)
  const [row] = await query<PruneStepResult & { steady: boolean }>(sql`
    with ${steadyRegistry(s)}, looked as (${firstRows(size, events)}), waiting as materialized (
      -- Of each feature, and of each tenant's, the first event that waits. Later ones are taken to wait too.
      select coalesce(jsonb_object_agg(owner, first_seq), '{}') as firsts from (
        select jsonb_build_array(feature, null)::text as owner, first_seq from (${feed.untakenEvents(s)}) as untaken
        union all
        select jsonb_build_array(feature, tenant_key)::text, min(first_seq) from ${s}.event_groups
        where first_seq <= (select max(seq) from looked) group by feature, tenant_key
      ) as owners
    ), chosen as (
      select array_agg(seq) as seqs from looked e, waiting
      where at < ${instant(beforeMs)}
        and (seq >= least(
          (firsts -> jsonb_build_array(feature, null)::text)::bigint,
          (firsts -> jsonb_build_array(feature, tenant_key)::text)::bigint
        )) is not true
        and not ${awaitsCatchUp(s, sql`u.kind = 'replay'`, 'e')}
        and (select 1 from ${s}.items where event_seq = e.seq and ${stays} limit 1) is null
    ), stripped as (
      ${feed.stripEvents(s, sql`(select seqs from chosen where not ${dryRun}::boolean)::bigint[]`)}
    )
    select exists (select from steady) as steady, (select coalesce(cardinality(seqs), 0) from chosen) as count,
      (select max(seq)::text from looked having count(*) = ${size}::integer) as next`)
  return row?.steady ? row : { count: 0, next: after }
}
