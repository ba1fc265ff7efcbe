import type { HoldBatch, HoldBatchResult } from '@meterstone/core'
import type { Database } from '../database/database.js'
import { BATCHES } from '../schema/batches.js'
import { columnLists } from '../sql/batch.js'
import { sql } from '../sql/statement.js'
import { nowArgument, seconds } from '../sql/time.js'
import { foldIfCrowded } from './fold.js'
import { type Decided, decisionsOf, rowsOf } from './reservations.js'

interface Answer extends Decided {
  repeat?: true
  /** The places, from 1, of the holds that were renewed. */
  renewed: number[]
  unfolded: number
  flushedSeq: number
}

export async function applyHolds(database: Database, batch: HoldBatch): Promise<HoldBatchResult> {
  const rows = rowsOf(batch.reservations)
  const [row] = await database.query<{ answer: string }>(sql`
    select ${database.schema}.change_holds(
      ${batch.receipt.writer}::text, ${batch.receipt.seq}::bigint, ${batch.flushWriter}::text,
      ${nowArgument()}, ${seconds(batch.holdSeconds)},
      ${columnLists(batch.ends, BATCHES.ending)},
      ${columnLists(batch.renewals, BATCHES.renewal)},
      ${columnLists(rows.asked, BATCHES.asked)},
      ${columnLists(rows.wanted, BATCHES.wanted)}
    )::text as answer`)
  const answer: Answer = JSON.parse((row as { answer: string }).answer)
  if (answer.repeat) return { renewed: [], decisions: [], flushedSeq: answer.flushedSeq }
  await foldIfCrowded(database, answer.unfolded)
  const renewed = new Set(answer.renewed)
  return {
    renewed: batch.renewals.map((_, index) => renewed.has(index + 1)),
    decisions: decisionsOf(rows, answer),
    flushedSeq: answer.flushedSeq,
  }
}
