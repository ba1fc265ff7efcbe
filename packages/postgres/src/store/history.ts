import type { HistoryQuery, Reads } from '@meterstone/core'
import type { Database } from '../database/database.js'
import { COMBINED, IS_LEVEL } from '../sql/aggregation.js'
import { list } from '../sql/arrays.js'
import { type SQL, sql } from '../sql/statement.js'
import { milliseconds } from '../sql/time.js'
import { type Answer, matching, seqsOf, valuesOf } from './read.js'

export async function readHistory(
  { query, schema: s }: Database,
  asked: HistoryQuery,
): ReturnType<Reads['readHistory']> {
  const [from, to] = [sql`${asked.from}::text::date`, sql`${asked.to}::text::date`]
  const days = storedDays(s, asked, from, to)
  const [answer] = await query<Answer>(sql`
    select coalesce(json_agg(json_build_object(
      'day', day, 'values', its_values, 'used', trim_scale(used)::text, 'newestAt', ${milliseconds('newest_at')}
    )), '[]')::text as rows, ${seqsOf(s, asked.writers)}
    from (
      select day, ${valuesOf(asked)} as its_values, ${COMBINED} as used, max(newest_at) as newest_at
      from (
        -- Each slice is also taken off the usage that has no dimensions.
        select day, aggregation, newest_at, signed.dimensions, sign * used as used
        from (${asked.dayStarts ? inZone(days, from, asked.dayStarts) : days}) as d
        cross join lateral (values (d.dimensions, 1), (null, -1)) as signed (dimensions, sign)
        where kind = 'slice' or sign = 1
      ) as parts
      where day >= ${from} and day < ${to} and ${matching(asked)}
      group by 1, 2
    ) as days`)
  const { rows, seqs } = answer as Answer
  return { days: JSON.parse(rows), seqs: JSON.parse(seqs) }
}

/** The UTC days that any zone's days may overlap. Slices are read only if they matter, and only for those days' periods. */
function storedDays(s: SQL, { tenantKey, feature, where, groupBy }: HistoryQuery, from: SQL, to: SQL): SQL {
  const its = sql`tenant_key = ${tenantKey}::text and feature = ${feature}::text`
  const ofKind = (kind: SQL): SQL => sql`
    select kind, scope, dimensions, aggregation, day, newest_at, used, instants, amounts from ${s}.scoped_days
    where kind = ${kind} and ${its} and day >= ${from} - 1 and day < ${to} + 1`
  if (groupBy.length + Object.keys(where).length === 0) return ofKind(sql`'total'`)
  const midnight = (day: SQL): SQL => sql`(${day})::timestamp at time zone 'UTC'`
  return sql`
    ${ofKind(sql`'total'`)} union all ${ofKind(sql`'slice'`)}
      and period_start < ${midnight(sql`${to} + 1`)}
      and period_start >= (select min(period_start) from ${s}.counter_parts where ${its} and newest_at >= ${midnight(sql`${from} - 1`)})`
}

/**
 * Moves each quarter of an hour to its day in the zone. What a day has beyond its quarters keeps its UTC date. So does a
 * quarter of such a day that is below zero, since that is where the usage is that it takes back.
 */
function inZone(days: SQL, from: SQL, dayStarts: readonly number[]): SQL {
  const quarters = sql`unnest(d.instants, d.amounts) as q (newest_at, used)`
  const starts = sql`(select ${list('float8', dayStarts)})`
  return sql`
    select kind, dimensions, aggregation, part.newest_at, part.used, case
      when quarter is null or (bool_or(quarter is null) over its_day and sum(part.used) over its_quarter < 0) then d.day
      else ${from} + width_bucket(${milliseconds('part.newest_at')}, ${starts}) - 1 end as day
    from (${days}) as d cross join lateral (
      select date_bin('15 minutes', q.newest_at, 'epoch') as quarter, q.newest_at, q.used from ${quarters}
      union all
      select null, d.newest_at, case when ${IS_LEVEL} then d.used else d.used - coalesce(dated, 0) end
      from (select ${COMBINED} as dated from (select d.aggregation) as its, ${quarters}) as in_quarters
      where dated is distinct from d.used
    ) as part
    window its_day as (partition by d.day, kind, scope), its_quarter as (partition by d.day, kind, scope, quarter)`
}
