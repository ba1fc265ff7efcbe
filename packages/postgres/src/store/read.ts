import type { CounterQuery, Decimal, HistoryQuery, Snapshot } from '@meterstone/core'
import type { Database } from '../database/database.js'
import { list } from '../sql/arrays.js'
import { type SQL, sql } from '../sql/statement.js'
import { instant, now } from '../sql/time.js'
import { foldIfCrowded } from './fold.js'

export async function readCounter(
  database: Database,
  { tenantKey, feature, periodStart, writers, exceptHolds }: CounterQuery,
): Promise<Snapshot & { used: Decimal; held: Decimal }> {
  type Row = { used: Decimal; held: Decimal; unfolded: number; seqs: string }
  const s = database.schema
  const counter = sql`(tenant_key, feature, period_start) = (${tenantKey}::text, ${feature}::text, ${instant(periodStart)})`
  const settling = sql`id = any(${list('text', exceptHolds)})`
  const [row] = await database.query<Row>(sql`
    select
      trim_scale(coalesce(c.used, 0) + coalesce(u.quantity, 0))::text as used,
      trim_scale(case
        when coalesce(c.held, 0) = 0 then 0
        when c.next_lapse > ${now()}
          then c.held - (select coalesce(sum(quantity), 0) from ${s}.holds where ${counter} and ${settling})
        else (select coalesce(sum(quantity), 0) from ${s}.holds where ${counter} and expires_at > ${now()} and not ${settling})
      end)::text as held,
      u.unfolded, ${seqsOf(s, writers)}
    from (select sum(quantity) as quantity, count(*)::integer as unfolded from ${s}.unfolded where ${counter}) as u
    left join (select * from ${s}.counters where ${counter}) as c on true`)
  const { used, held, unfolded, seqs } = row as Row
  await foldIfCrowded(database, unfolded)
  return { used, held, seqs: JSON.parse(seqs) }
}

export async function readHistory(
  { query, schema: s }: Database,
  { tenantKey, feature, from, to, writers }: HistoryQuery,
): Promise<Snapshot & { days: Map<string, Decimal> }> {
  type Row = { days: string; seqs: string }
  const [row] = await query<Row>(sql`
    select coalesce(json_agg(json_build_array(day, used::text)), '[]')::text as days, ${seqsOf(s, writers)}
    from ${s}.daily_usage
    where tenant_key = ${tenantKey}::text and feature = ${feature}::text
      and day >= ${from}::text::date and day < ${to}::text::date`)
  const { days, seqs } = row as Row
  return { days: new Map(JSON.parse(days)), seqs: JSON.parse(seqs) }
}

function seqsOf(s: SQL, writers: readonly string[]): SQL {
  return sql`to_json(array(
    select coalesce((select seq from ${s}.receipts where writer = asked), 0) from unnest(${list('text', writers)}) as asked
  ))::text as seqs`
}
