import type { CounterKey } from '@meterstone/core'
import {
  COUNTER_COLUMNS,
  type Columns,
  type Database,
  instant,
  milliseconds,
  now,
  type SQL,
  sql,
} from '@meterstone/postgres/internal'
import { AT_ONCE, asSettled, countSettled, nextMark } from '../fragments.js'
import type { Blocked, Made, Staged, Subject } from './batch.js'

/** A row that staging passes to Postgres. It has no subject where there was nothing to stage. */
export interface StagedRow extends CounterKey {
  subject?: Subject | undefined
  result?: Made | Blocked | undefined
}

const made = ({ result }: StagedRow): Made | undefined => (result?.blocked === undefined ? result : undefined)

/** All that `insertItems` reads. */
export const STAGED_COLUMNS: Columns<StagedRow> = {
  ...COUNTER_COLUMNS,
  seq: ['bigint', (row) => row.subject?.seq],
  event_seq: ['bigint', (row) => row.subject?.event?.seq],
  subject_kind: ['text', (row) => row.subject?.kind],
  period_end: ['bigint', (row) => row.subject?.periodEnd],
  at: ['bigint', (row) => row.subject?.at],
  quantity: ['numeric', (row) => row.subject?.quantity],
  ordinal: ['integer', (row) => row.subject?.ordinal],
  identifier: ['line', (row) => made(row)?.identifier],
  subject_ref: ['text', (row) => made(row)?.subjectRef],
  body: ['line', (row) => made(row)?.body],
  waived: ['text', (row) => made(row)?.waived],
  blocked: ['text', (row) => row.result?.blocked],
  delay: ['float8', (row) => (row.result as Blocked | undefined)?.delaySeconds],
}

/** Runs `ctes`, and stores an item for each row of the one named `won` that has a body. */
export async function insertItems(
  { query, schema: s }: Database,
  ctes: SQL,
  destinationId: number,
  owner: string | undefined,
): Promise<Staged> {
  const [row] = await query<{ count: number; claim: string | null }>(sql`
    with ${ctes}, claim as (
      insert into ${s}.claims (id, destination_id, owner, beat_at, item_seqs)
      select ${nextMark(s)}, ${destinationId}::integer, ${owner ?? null}::text, ${now()}, array_agg(seq)
      from won where ${owner !== undefined}::boolean and body is not null and waived is null
        and (select failing is null from ${s}.destinations where id = ${destinationId}::integer)
      having count(*) > 0
      returning id, beat_at, item_seqs
    ), inserted as (
      insert into ${s}.items (
        seq, destination_id, tenant_key, feature, period_start, period_end, at, quantity, event_seq, issue,
        subject_kind, subject_ref, identifier, body, staged_at, reason, claim_id, first_attempt_at, attempts,
        state, due_at, settled_at
      )
      select seq, ${destinationId}::integer, tenant_key, feature, ${instant('period_start')}, ${instant('period_end')},
        ${instant('at')}, quantity, event_seq, ordinal, subject_kind, subject_ref, identifier, body, ${now()}, waived,
        claim.id, claim.beat_at, (claim.id is not null)::integer,
        case when waived is not null then 'discarded' when claim.id is not null then 'sending' else 'pending' end,
        case when waived is null and claim.id is null then ${AT_ONCE} end,
        case when waived is not null then ${now()} end
      from won left join (select id, beat_at from claim) as claim on waived is null
      where body is not null
      returning destination_id, state
    ), counted as (${countSettled(s, asSettled('inserted'))})
    select count(*)::integer as count, (
      select json_build_object('id', id::text, 'atMs', ${milliseconds('beat_at')}, 'ids', item_seqs::text[])::text from claim
    ) as claim
    from inserted`)
  return { count: row?.count ?? 0, claim: JSON.parse(row?.claim ?? 'null') }
}
