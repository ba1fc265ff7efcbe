import { type Columns, instant, now, type SQL, sql } from '@meterstone/postgres/sql'
import { AT_ONCE, asSettled, countSettled } from '../fragments.js'
import type { Blocked, Made, Subject } from './batch.js'

/** A row that staging passes to Postgres. It has no subject where there was nothing to stage. */
export interface StagedRow {
  subject?: Subject | undefined
  result?: Made | Blocked | undefined
}

const made = ({ result }: StagedRow): Made | undefined => (result?.blocked === undefined ? result : undefined)

/** With a counter's key, all that `insertItems` reads. */
export const STAGED_COLUMNS: Columns<StagedRow> = {
  seq: ['bigint', (row) => row.subject?.seq],
  event_seq: ['bigint', (row) => row.subject?.event?.seq],
  subject_kind: ['text', (row) => row.subject?.kind],
  period_end: ['bigint', (row) => row.subject?.periodEnd],
  at: ['bigint', (row) => row.subject?.at],
  quantity: ['numeric', (row) => row.subject?.quantity],
  ordinal: ['integer', (row) => row.subject?.ordinal],
  identifier: ['text', (row) => made(row)?.identifier],
  subject_ref: ['text', (row) => made(row)?.subjectRef],
  body: ['text', (row) => made(row)?.body],
  waived: ['text', (row) => made(row)?.waived],
  blocked: ['text', (row) => row.result?.blocked],
  delay: ['float8', (row) => (row.result as Blocked | undefined)?.delaySeconds],
}

/** The end of a statement: stores an item for each row with a body in its CTE named `won`, and selects their `count`. */
export function insertItems(s: SQL, destinationId: number): SQL {
  return sql`
    inserted as (
      insert into ${s}.items (
        seq, destination_id, tenant_key, feature, period_start, period_end, at, quantity, event_seq, issue,
        subject_kind, subject_ref, identifier, body, staged_at, reason, state, due_at, settled_at
      )
      select seq, ${destinationId}::integer, tenant_key, feature, ${instant('period_start')}, ${instant('period_end')},
        ${instant('at')}, quantity, event_seq, ordinal, subject_kind, subject_ref, identifier, body, ${now()}, waived,
        case when waived is null then 'pending' else 'discarded' end,
        case when waived is null then ${AT_ONCE} end,
        case when waived is not null then ${now()} end
      from won where body is not null
      returning destination_id, state
    ), counted as (${countSettled(s, asSettled('inserted'))})
    select count(*)::integer as count from inserted`
}
