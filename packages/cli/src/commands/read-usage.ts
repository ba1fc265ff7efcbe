import type { Decimal } from '@meterstone/core'
import { type Database, instant, milliseconds, type SQL, sql } from '@meterstone/postgres/internal'
import type { Range } from '../arguments.js'
import { PAGE_SIZE } from '../pages.js'

export interface UsageFilter extends Range {
  tenant?: string
  feature?: string
}

interface UsageRow {
  tenantKey: string
  feature: string
  used: Decimal
}

export type PeriodRow = UsageRow & { periodStart: Date; periodEnd: Date }
export type DayRow = UsageRow & { day: string }

export async function* periodPages(database: Database, filter: UsageFilter): AsyncGenerator<PeriodRow[]> {
  for await (const tenants of tenantRanges(database, filter)) {
    const rows = await database.query<UsageRow & { periodStart: number; periodEnd: number }>(sql`
      select tenant_key as "tenantKey", feature, ${milliseconds('period_start')} as "periodStart",
        ${milliseconds('period_end')} as "periodEnd", used::text
      from ${database.schema}.period_usage
      where ${tenants} and ${matching(filter, sql`period_start`, sql`period_end`)}
      order by tenant_key, feature, period_start`)
    yield rows.map((row) => ({ ...row, periodStart: new Date(row.periodStart), periodEnd: new Date(row.periodEnd) }))
  }
}

export async function* dayPages(database: Database, filter: UsageFilter): AsyncGenerator<DayRow[]> {
  const midnight = (day: string): SQL => sql.raw(`((${day})::timestamp at time zone 'UTC')`)
  for await (const tenants of tenantRanges(database, filter)) {
    yield await database.query<DayRow>(sql`
      select tenant_key as "tenantKey", feature, to_char(day::timestamp, 'YYYY-MM-DD') as day, used::text
      from ${database.schema}.daily_usage u
      where ${tenants} and ${matching(filter, midnight('day'), midnight('day + 1'))}
      order by tenant_key, feature, u.day`)
  }
}

/**
 * Conditions that split the tenants into runs of about a page of counters. The views group their rows, so a `limit`
 * would still read all that follows, while a range of keys reaches the indexes beneath them.
 */
async function* tenantRanges({ query, schema }: Database, { tenant }: UsageFilter): AsyncGenerator<SQL> {
  if (tenant !== undefined) return yield sql`tenant_key = ${tenant}::text`
  for (let after = sql`true`; ; ) {
    const [last] = await query<{ key: string }>(sql`
      select tenant_key as key from ${schema}.counters where ${after}
      order by tenant_key offset ${PAGE_SIZE}::integer limit 1`)
    if (!last) return yield after
    yield sql`${after} and tenant_key <= ${last.key}::text`
    after = sql`tenant_key > ${last.key}::text`
  }
}

function matching({ feature, from, to }: UsageFilter, start: SQL, end: SQL): SQL {
  const conditions = [sql`true`]
  if (feature !== undefined) conditions.push(sql`feature = ${feature}::text`)
  if (from) conditions.push(sql`${end} > ${instant(from.getTime())}`)
  if (to) conditions.push(sql`${start} < ${instant(to.getTime())}`)
  return sql.join(conditions, ' and ')
}
