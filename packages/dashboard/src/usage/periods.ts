import type { Decimal } from '@meterstone/core'
import { type Database, milliseconds, sql } from '@meterstone/postgres/internal'

/** A year of months, and the one before to compare. */
export const PERIODS_SHOWN = 13

export interface PeriodUsage {
  feature: string
  periodStart: number
  periodEnd: number
  used: Decimal
}

/** A tenant's latest periods of each feature, newest first. */
export function readPeriods({ query, schema: s }: Database, tenantKey: string): Promise<PeriodUsage[]> {
  return query(sql`
    select feature, ${milliseconds('period_start')} as "periodStart", ${milliseconds('period_end')} as "periodEnd",
      used::text as used
    from (
      select *, row_number() over (partition by feature order by period_start desc) as place
      from ${s}.period_usage where tenant_key = ${tenantKey}::text
    ) as ranked
    where place <= ${PERIODS_SHOWN}::integer order by period_start desc, feature`)
}
