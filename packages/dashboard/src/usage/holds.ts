import type { Decimal } from '@meterstone/core'
import { type Database, milliseconds, now, sql } from '@meterstone/postgres/internal'

/** A feature's live holds, of which a busy tenant may have thousands. */
export interface Holds {
  feature: string
  count: number
  held: Decimal
  nextLapse: number
}

export function readHolds({ query, schema: s }: Database, tenantKey: string): Promise<Holds[]> {
  return query(sql`
    select feature, count(*)::integer as count, trim_scale(sum(quantity))::text as held,
      ${milliseconds('min(expires_at)')} as "nextLapse"
    from ${s}.holds where tenant_key = ${tenantKey}::text and expires_at > ${now()}
    group by feature order by feature`)
}
