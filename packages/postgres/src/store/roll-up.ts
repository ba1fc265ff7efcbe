import type { CounterKey } from '@meterstone/core'
import type { Database } from '../database/database.js'
import { keyValues } from '../sql/counter-key.js'
import { firstRows } from '../sql/first-rows.js'
import { sql } from '../sql/statement.js'
import { instant, now, seconds } from '../sql/time.js'
import { RECEIPT_SECONDS } from './sweep.js'

const STEP_SIZE = 2000

/**
 * Lets go of the finer detail of usage from before `beforeMs`. Totals for each period and UTC day stay, by dimension too.
 *
 * @example
 * await rollUp(databaseOf(store), Date.parse('2026-01-01'))
 */
export async function rollUp(database: Database, beforeMs: number): Promise<void> {
  await dropQuarters(database, beforeMs)
  await dropUniqueValues(database, beforeMs)
}

async function dropQuarters({ query, schema: s }: Database, beforeMs: number): Promise<void> {
  const old = sql`
    select ctid from ${s}.counter_days where has_quarters and day < (${instant(beforeMs)} at time zone 'UTC')::date order by day`
  for (let dropped = STEP_SIZE; dropped === STEP_SIZE; ) {
    const [row] = await query<{ dropped: number }>(sql`
      with dropped as (
        update ${s}.counter_days set instants = null, amounts = null, has_quarters = false
        where ctid = any(array(${firstRows(STEP_SIZE, old, sql`for no key update skip locked`)})) returning 1
      )
      select count(*)::integer as dropped from dropped`)
    dropped = row?.dropped ?? 0
  }
}

/** A period keeps its values for as long as a spool may still bring more of them. */
async function dropUniqueValues({ query, schema: s }: Database, beforeMs: number): Promise<void> {
  const endedBy = sql`least(${instant(beforeMs)}, ${now()} - ${seconds(RECEIPT_SECONDS)})`
  for (let after: CounterKey | null = { tenantKey: '', feature: '', periodStart: 0 }; after !== null; ) {
    const [row] = await query<{ next: string | null }>(
      sql`select ${s}.prune_values(${keyValues(after)}, ${endedBy}, ${STEP_SIZE}::integer)::text as next`,
    )
    after = JSON.parse(row?.next ?? 'null') as CounterKey | null
  }
}
