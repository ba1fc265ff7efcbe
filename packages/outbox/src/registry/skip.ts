import { type Query, type SQL, sql } from '@meterstone/postgres/internal'
import type { Registered } from '../destination.js'
import { handOutEvents } from '../staging/collect.js'

/**
 * `startFrom: 'now'`: marks all stored and unstaged usage of the features that are `added` as not for this destination.
 * It is one statement, so the events that it passes over are exactly those in the totals that it skips.
 */
export async function skipStored(
  query: Query,
  s: SQL,
  { id, mode }: Pick<Registered, 'id' | 'mode'>,
  added: SQL,
): Promise<void> {
  const ours = sql`destination_id = ${id}::integer and ${added}`
  const inWindows = mode === 'windows' ? sql`used` : sql`used - evented`
  await query(sql`
    with taken as (delete from ${s}.new_events returning *),
    handed_out as (${handOutEvents(s, sql`not (d.id = ${id}::integer and ${added})`)}),
    dropped as (delete from ${s}.unstaged_events where ${ours})
    insert into ${s}.progress as p (tenant_key, feature, period_start, destination_id, covered, skipped)
    select tenant_key, feature, period_start, ${id}::integer, sum(${inWindows}), sum(used - staged)
    from (
      select tenant_key, feature, period_start, used, evented, 0 as staged from ${s}.counters where ${added}
      union all select tenant_key, feature, period_start, quantity, quantity, 0 from ${s}.unfolded where ${added}
      union all select tenant_key, feature, period_start, 0, 0, quantity from ${s}.items where ${ours} and not reissued
      union all select tenant_key, feature, period_start, 0, 0, pruned_accepted + pruned_discarded from ${s}.progress where ${ours}
    ) as parts
    group by tenant_key, feature, period_start
    on conflict (tenant_key, feature, period_start, destination_id) do update
    set covered = excluded.covered, skipped = excluded.skipped, revision = p.revision + 1`)
}
