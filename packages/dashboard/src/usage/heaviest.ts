import type { Decimal } from '@meterstone/core'
import { type Database, sql } from '@meterstone/postgres/internal'
import { recentUsage } from './days.js'

const TENANTS_SHOWN = 5

export interface HeavyTenant {
  feature: string
  tenantKey: string
  used: Decimal
}

/** For each feature, the tenants that used most of it on the days shown, heaviest first. */
export function readHeaviest({ query, schema: s }: Database, today: string): Promise<HeavyTenant[]> {
  return query(sql`
    select feature, tenant_key as "tenantKey", trim_scale(used)::text as used from (
      select feature, tenant_key, sum(used) as used,
        row_number() over (partition by feature order by sum(used) desc, tenant_key) as place
      from (${recentUsage(s, today)}) as recent group by tenant_key, feature having sum(used) > 0
    ) as ranked
    where place <= ${TENANTS_SHOWN}::integer order by feature, place`)
}
