import type { CorrectResult, NewCorrection } from '@meterstone/core'
import type { Database } from '../database/database.js'
import { sql } from '../sql/statement.js'
import { nowArgument } from '../sql/time.js'

export async function correct(database: Database, correction: NewCorrection, tx?: unknown): Promise<CorrectResult> {
  type Row = { result: string }
  const { tenantKey, feature, id, of, quantity } = correction
  const statement = sql`
    select ${database.schema}.record_correction(
      ${tx !== undefined}::boolean, ${tenantKey}::text, ${feature}::text, ${id}::text, ${of}::text, ${quantity}::text::numeric,
      ${nowArgument()}
    )::text as result`
  const [row] = await (tx === undefined ? database.query<Row>(statement) : database.queryIn<Row>(tx, statement))
  return JSON.parse((row as Row).result)
}
