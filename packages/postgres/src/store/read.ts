import type { CounterQuery, Decimal, HistoryQuery, Snapshot } from '@meterstone/core'
import type { Database } from '../database/database.js'
import { list } from '../sql/arrays.js'
import { keyValues } from '../sql/counter-key.js'
import { type SQL, sql } from '../sql/statement.js'
import { nowArgument } from '../sql/time.js'
import { foldIfCrowded } from './fold.js'

export async function readCounter(
  database: Database,
  asked: CounterQuery,
): Promise<Snapshot & { used: Decimal; held: Decimal }> {
  type Row = { counter: string; seqs: string }
  const s = database.schema
  const [row] = await database.query<Row>(sql`
    select ${s}.read_counter(${keyValues(asked)}, ${list('text', asked.exceptHolds)}, ${nowArgument()})::text as counter,
      ${seqsOf(s, asked.writers)}`)
  const { counter, seqs } = row as Row
  const { used, held, unfolded } = JSON.parse(counter)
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
  return sql`${s}.receipt_seqs(${list('text', writers)})::text as seqs`
}
