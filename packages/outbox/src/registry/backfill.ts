import { type Query, type SQL, sql } from '@meterstone/postgres/internal'
import type { Registered } from '../destination.js'
import { AT_ONCE, nextMark } from '../fragments.js'
import { STAGING_SIZE } from '../staging/batch.js'
import { handOutEvents, queueCounters } from '../staging/collect.js'

/**
 * Queues all stored usage of the features that are `added`, for `startFrom: 'beginning'` or a `'now'` that is spent. Those
 * that were followed once still have their events queued, so only the `neverFollowed` ones are read from the events table.
 */
export async function backfill(
  query: Query,
  s: SQL,
  { id, mode }: Pick<Registered, 'id' | 'mode'>,
  added: SQL,
  neverFollowed: SQL,
): Promise<void> {
  if (mode === 'events') {
    // One statement, so each event is either seen here or still to be handed out, and never both.
    await query(sql`
      with taken as (delete from ${s}.new_events returning *), handed_out as (${handOutEvents(s)})
      insert into ${s}.unstaged_events (id, destination_id, due_at, feature, first_seq, size, seqs)
      select ${nextMark(s)}, ${id}::integer, ${AT_ONCE}, grouped.* from (
        select feature, min(seq) as first_seq, count(*), array_agg(seq)
        from (
          select feature, seq, (row_number() over (partition by feature order by seq) - 1) / ${STAGING_SIZE}::integer as part
          from ${s}.events where not pruned and ${neverFollowed}
        ) as numbered
        group by feature, part order by first_seq
      ) as grouped`)
    await query(sql`
      update ${s}.unstaged_events set due_at = ${AT_ONCE} where destination_id = ${id}::integer and due_at is null and ${added}`)
    // Pruned events can no longer be sent one by one, so their usage goes as windows.
    await query(sql`
      insert into ${s}.progress (tenant_key, feature, period_start, destination_id, covered)
      select tenant_key, feature, period_start, ${id}::integer, -sum(quantity)
      from ${s}.events where pruned and ${neverFollowed} group by tenant_key, feature, period_start`)
  }
  await query(
    queueCounters(
      s,
      sql`select tenant_key, feature, period_start, ${id}::integer as id from ${s}.counters where ${added}`,
    ),
  )
}
