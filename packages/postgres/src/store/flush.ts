import type { Increment, Receipt } from '@meterstone/core'
import type { Database } from '../database/database.js'
import { BY_KEY, type Statements } from '../schema/routine.js'
import { columnLists, list } from '../sql/arrays.js'
import { sql } from '../sql/statement.js'
import { now } from '../sql/time.js'
import { INCREMENT_COLUMNS, parameters, rowsOf } from './columns.js'

export const flushRoutines: Statements = (s) => [
  `-- True once for each write. A repeat that races the original waits here for its outcome.
create or replace function ${s}.take_receipt(writer_id text, write_seq bigint, now_at timestamptz) returns boolean
language plpgsql as $$
begin
  insert into ${s}.receipts as r (writer, seq, written_at) values (writer_id, write_seq, now_at)
  on conflict (writer) do update set seq = excluded.seq, written_at = excluded.written_at where r.seq < excluded.seq;
  return found;
end $$`,

  `create or replace function ${s}.flush(
  writer_id text, write_seq bigint, now_at timestamptz, ${parameters('tracked', INCREMENT_COLUMNS)}
) returns void language plpgsql ${BY_KEY} as $$
begin
  if ${s}.take_receipt(writer_id, write_seq, now_at) then
    perform ${s}.add_to_counters(array(
      select (tenant_key, feature, period_start, period_end, at, quantity, null, null, null)::${s}.increment
      from ${rowsOf('tracked', INCREMENT_COLUMNS)}
      where quantity <> 0
    ));
  end if;
end $$`,
]

export async function flush(database: Database, receipt: Receipt, increments: readonly Increment[]): Promise<void> {
  await database.query(sql`
    select ${database.schema}.flush(
      ${receipt.writer}::text, ${receipt.seq}::bigint, ${now()}, ${columnLists(increments, INCREMENT_COLUMNS)}
    )::text`)
}

export async function forget(database: Database, writers: readonly string[]): Promise<void> {
  await database.query(sql`delete from ${database.schema}.receipts where writer = any(${list('text', writers)})`)
}
