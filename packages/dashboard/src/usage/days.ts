import type { Decimal } from '@meterstone/core'
import { type Database, type SQL, sql } from '@meterstone/postgres/internal'

export const DAY_MS = 86_400_000
export const DAYS_SHOWN = 30

/** Each of the days shown, oldest first and zeros included. */
export interface FeatureDays {
  feature: string
  days: { day: string; used: Decimal }[]
}

/**
 * Usage on the days shown, as `tenant_key`, `feature`, `day` and `used`. These are the parts of the view `daily_usage`,
 * whose own grouping would sort millions of rows that are about to be grouped again.
 */
export function recentUsage(s: SQL, today: string): SQL {
  return sql`
    select * from (
      select tenant_key, feature, day, used from ${s}.counter_days
      union all select tenant_key, feature, day, day_used from ${s}.counters
      union all select tenant_key, feature, (at at time zone 'UTC')::date, quantity from ${s}.unfolded_events
    ) as parts where day between ${firstDay(today)} and ${dateOf(today)}`
}

/** The daily usage of each feature that has any, for one tenant or for all. */
export async function readDays(database: Database, today: string, tenantKey?: string): Promise<FeatureDays[]> {
  const rows = await database.query<{ feature: string; days: string }>(sql`
    with totals as (
      select feature, day, sum(used) as used from (${recentUsage(database.schema, today)}) as recent
      where ${tenantKey === undefined ? sql`true` : sql`tenant_key = ${tenantKey}::text`} group by feature, day
    )
    select feature,
      json_agg(json_build_object('day', day, 'used', trim_scale(coalesce(used, 0))::text) order by day)::text as days
    from (select distinct feature from totals) as features
    cross join (select ${firstDay(today)} + generate_series(0, ${DAYS_SHOWN - 1}::integer) as day) as shown
    left join totals using (feature, day)
    group by feature order by feature`)
  return rows.map(({ feature, days }) => ({ feature, days: JSON.parse(days) }))
}

function firstDay(today: string): SQL {
  return sql`(${dateOf(today)} - ${DAYS_SHOWN - 1}::integer)`
}

/** A cast from text would be done again for every row. */
function dateOf(day: string): SQL {
  return sql`(date '1970-01-01' + ${Date.parse(day) / DAY_MS}::integer)`
}
