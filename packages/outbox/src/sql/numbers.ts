import { type Query, type SQL, sql } from '@meterstone/postgres/internal'

/** Work numbers order the outbox's work, and fence its claims, without a clock. */
export function nextWorkNumber(s: SQL): SQL {
  return nextValue(s, 'work_numbers')
}

export function nextItemSeq(s: SQL): SQL {
  return nextValue(s, 'item_seqs')
}

/** Moves the outbox's sequences on, if the database was copied without them. Call it before drawing from one. */
export async function keepNumbersAhead(query: Query, s: SQL): Promise<void> {
  await query(sql`select ${s}.keep_outbox_numbers_ahead()::text`)
}

function nextValue(s: SQL, sequence: string): SQL {
  return sql`nextval((select tableoid::regclass from ${s}.${sql.raw(sequence)}))`
}
