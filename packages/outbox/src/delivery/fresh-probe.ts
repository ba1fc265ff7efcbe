import { type Database, sql } from '@meterstone/postgres/internal'
import { AT_ONCE, HELD_BACK } from '../sql/due.js'
import type { Rotation } from './claim.js'

/**
 * The place just before the tenant whose fresh item a probe should take. Tenants with a failing item come last, and the
 * rest are shuffled by the probe's number: taken in order, a run of bad tenants could keep a healthy provider paused for
 * days. It reads the whole backlog's index, which only a rare probe can afford.
 */
export async function freshProbePlace(
  { query, schema: s }: Database,
  destinationId: number,
  probe: number,
): Promise<Rotation> {
  const ours = sql`destination_id = ${destinationId}::integer`
  const [row] = await query<{ previous: string }>(sql`
    select lag(tenant_key, 1, '') over (order by tenant_key) as previous
    from (
      select tenant_key, true as fresh from ${s}.items where ${ours} and due_at = ${AT_ONCE}
      union all select tenant_key, false from ${s}.items where ${ours} and due_at > ${AT_ONCE}
    ) as pending
    group by tenant_key having bool_or(fresh)
    order by count(*) filter (where not fresh), hashtextextended(tenant_key, ${probe}::bigint) limit 1`)
  return { tenantKey: row?.previous ?? '', id: '0' }
}

/** Whether any item that was claimed before is pending, due or not. */
export async function anyAttempted({ query, schema: s }: Database, destinationId: number): Promise<boolean> {
  const found = await query(sql`
    select from ${s}.items where destination_id = ${destinationId}::integer and due_at > ${AT_ONCE} and due_at < ${HELD_BACK}
    order by due_at limit 1`)
  return found.length > 0
}
