import type { CorrectResult, NewCorrection, NewEvent, TimedCorrection } from '@meterstone/core'
import type { Database } from '../database/database.js'
import { BATCHES } from '../schema/batches.js'
import { columnLists } from '../sql/batch.js'
import { sql } from '../sql/statement.js'
import { nowArgument } from '../sql/time.js'

export async function correct(
  database: Database,
  correction: NewCorrection | TimedCorrection,
  tx?: unknown,
): Promise<CorrectResult> {
  type Row = { result: string }
  const [of, unflushed] = 'of' in correction ? [correction.of, null] : [null, JSON.stringify(correction.unflushed)]
  // What it lacks of an event is null, and is taken from its original.
  const columns = columnLists([correction as Partial<NewEvent> as NewEvent], BATCHES.batch)
  const statement = sql`
    select ${database.schema}.record_correction(
      ${tx !== undefined}::boolean, ${of}::text, ${unflushed}::text::jsonb, ${nowArgument()}, ${columns}
    )::text as result`
  const [row] = await (tx === undefined ? database.query<Row>(statement) : database.queryIn<Row>(tx, statement))
  return JSON.parse((row as Row).result)
}
