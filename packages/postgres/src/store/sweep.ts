import { frozenInstant } from '@meterstone/core'
import type { Database } from '../database/database.js'
import { firstRows } from '../sql/first-rows.js'
import { type SQL, sql } from '../sql/statement.js'
import { instant, now, seconds } from '../sql/time.js'

const SWEEP_SIZE = 500
const SAMPLE_SIZE = 100
/** A receipt guards against a repeat from its own process, or from a copy of its spool. Neither comes this late. */
export const RECEIPT_SECONDS = 30 * 86_400

/**
 * Deletes the lapsed holds of counters that nobody has reserved on since.
 *
 * @example
 * await sweepHolds(databaseOf(store))
 */
export async function sweepHolds({ query, schema }: Database): Promise<void> {
  for (let swept = SWEEP_SIZE; swept === SWEEP_SIZE; ) {
    const [row] = await query<{ swept: number }>(
      sql`select ${schema}.reap_idle_counters(${now()}, ${SWEEP_SIZE}::integer) as swept`,
    )
    swept = row?.swept ?? 0
  }
}

/**
 * Deletes the receipts that no `close()` has dropped, if their last write is before `beforeMs` and old.
 *
 * @example
 * await sweepReceipts(databaseOf(store), Date.parse('2026-01-01'))
 */
export async function sweepReceipts({ query, schema }: Database, beforeMs: number): Promise<void> {
  const isOld = sql`written_at < least(${instant(beforeMs)}, ${now()} - ${seconds(RECEIPT_SECONDS)})`
  for (let after: string | null = ''; after !== null; ) {
    const receipts: SQL = sql`select writer from ${schema}.receipts where writer > ${after}::text order by writer`
    const [row] = await query<{ last: string | null }>(sql`
      with looked as (${firstRows(SWEEP_SIZE, receipts)}), swept as (
        delete from ${schema}.receipts where writer = any(array(table looked)) and ${isOld}
      )
      select max(writer) as last from looked`)
    after = row?.last ?? null
  }
}

/**
 * A statement that deletes the old ones among a few receipts, from a random place. Each process runs it once, and leaves at
 * most three, so they do not pile up where nothing prunes. A test that jumps ahead in time keeps all of its own.
 */
export function sweepSomeReceipts(s: SQL): SQL {
  const receipts = sql`select writer from ${s}.receipts where writer >= ${crypto.randomUUID()}::text order by writer`
  return sql`
    delete from ${s}.receipts where writer = any(array(
      select writer from ${s}.receipts
      where ${frozenInstant() === null}::boolean and writer = any(array(${firstRows(SAMPLE_SIZE, receipts)}))
        and written_at < ${now()} - ${seconds(RECEIPT_SECONDS)}
      for update skip locked
    ))`
}
