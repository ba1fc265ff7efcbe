import type { CounterKey, Decimal } from '@meterstone/core'
import { type Database, list, milliseconds, now, seconds, sql, table } from '@meterstone/postgres/internal'
import type { OutboxContext } from '../context.js'
import type { Registered } from '../destination.js'
import { firstRows, nextItemSeq, nextMark } from '../fragments.js'
import { listed } from '../registry/feature-list.js'
import type { Shift } from '../worker/shift.js'
import { STAGING_SIZE, type Staged, type StagingBatch, type Subject } from './batch.js'
import { insertItems, STAGED_COLUMNS, type StagedRow } from './insert-items.js'

interface EventRow extends CounterKey {
  groupId: string
  issue: number
  failures: number
  seq: string
  eventSeq: string
  /** Null if the host has deleted the event. */
  id: string | null
  periodEnd: number
  at: number
  quantity: Decimal
  properties: string | null
  corrects: string | null
}

type Row = EventRow & StagedRow

/** The next whole groups of events that wait to be staged, apart from those of the last two batches, or undefined. */
export async function readEvents(
  context: OutboxContext,
  destination: Registered,
  shift: Shift,
  [lastGroups, groupsBefore]: readonly [string[], string[]] = [[], []],
): Promise<StagingBatch | undefined> {
  const { database } = context
  const { ceiling } = shift
  const s = database.schema
  const due = ceiling ? sql`due_at is not null and id < ${ceiling}::bigint` : sql`due_at <= ${now()}`
  const groups = sql`
    select *, sum(size) over (order by due_at, id rows unbounded preceding) as total
    from ${s}.unstaged_events
    where destination_id = ${destination.id}::integer and ${due} and ${listed(destination.features)}
      and id <> all(${list('bigint', [...lastGroups, ...groupsBefore])})
    order by due_at, id`
  const rows = await database.query<EventRow>(sql`
    select g.id::text as "groupId", g.issue, g.failures, ${nextItemSeq(s)}::text as seq, k::text as "eventSeq",
      e.tenant_key as "tenantKey", g.feature, e.id, trim_scale(e.quantity)::text as quantity, e.properties, e.corrects,
      ${milliseconds('e.period_start')} as "periodStart", ${milliseconds('e.period_end')} as "periodEnd",
      ${milliseconds('e.at')} as at
    from (${firstRows(STAGING_SIZE, groups)}) as g
    cross join unnest(g.seqs) as k
    left join lateral (select * from ${s}.events where seq = k and not pruned order by seq limit 1) as e on true
    where g.total <= ${STAGING_SIZE}::integer or g.total = g.size`)
  if (rows.length === 0) return undefined

  const found: Row[] = rows.filter((row) => row.id !== null)
  for (const row of found) row.subject = subjectOf(row)
  const groupIds = [...new Set(rows.map((row) => row.groupId))]
  return {
    subjects: found.map((row) => row.subject as Subject),
    store(results, owner) {
      for (const [index, row] of found.entries()) row.result = results[index]
      return storeEvents(database, destination.id, groupIds, found, owner)
    },
    readAhead: () => readEvents(context, destination, shift, [groupIds, lastGroups]),
  }
}

function subjectOf(row: EventRow): Subject {
  const { seq, tenantKey, feature, periodStart, periodEnd, at, quantity, failures, properties, corrects } = row
  const event = { seq: row.eventSeq, id: row.id as string, properties, corrects }
  const kind = corrects === null ? 'event' : 'correction'
  return { seq, kind, tenantKey, feature, periodStart, periodEnd, at, quantity, ordinal: row.issue, failures, event }
}

/** Whoever deletes a group stages it. Its blocked events go back, in a group for each tenant. */
function storeEvents(
  database: Database,
  id: number,
  groupIds: string[],
  rows: Row[],
  owner: string | undefined,
): Promise<Staged> {
  const s = database.schema
  const given = table<Row>('r', rows, {
    ...STAGED_COLUMNS,
    group_id: ['bigint', (row) => row.groupId],
    failures: ['integer', (row) => row.failures],
  })
  const ctes = sql`
    taken as (
      delete from ${s}.unstaged_events where id = any((select ${list('bigint', groupIds)})::bigint[]) returning id
    ), won as (
      select * from ${given} where group_id = any(array(select id from taken))
    ), put_back as (
      insert into ${s}.unstaged_events
        (id, destination_id, feature, issue, failures, blocked_tenant, blocked_reason, due_at, first_seq, size, seqs)
      select ${nextMark(s)}, ${id}::integer, feature, ordinal, max(failures) + 1, tenant_key, min(blocked),
        ${now()} + ${seconds('max(delay)')}, min(event_seq), count(*), array_agg(event_seq)
      from won where blocked is not null group by tenant_key, feature, ordinal
    )`
  return insertItems(database, ctes, id, owner)
}
