import type { CounterKey, Decimal } from '@meterstone/core'
import {
  type Database,
  feed,
  firstRows,
  keyFields,
  list,
  milliseconds,
  now,
  type SQL,
  seconds,
  sql,
  table,
} from '@meterstone/postgres/internal'
import type { Registered } from '../destination.js'
import { isSkipping } from '../registry/catch-ups.js'
import { listed } from '../registry/feature-list.js'
import { AT_ONCE } from '../sql/due.js'
import { nextItemSeq, nextWorkNumber } from '../sql/numbers.js'
import { type DrainBounds, withinBounds } from '../worker/drain-bounds.js'
import { insidePeriod, type Source, type Staged, type StagingBatch, type Subject } from './batch.js'
import { fixGrouping } from './grouping.js'
import { insertItems, itemOf, STAGED_COLUMNS, type StagedRow } from './insert-items.js'

interface EventRow extends CounterKey {
  groupId: string
  groupSize: number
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
  dimensions: string | null
}

type Row = EventRow & StagedRow

/**
 * A destination's two queues of events. In the first, each batch begins with the tenant after the one that the last batch
 * ended on, so a busy tenant gets one turn in a round. The second has the events whose payload hook has failed.
 */
export function eventSources(database: Database, destination: Registered, bounds: DrainBounds | undefined): Source[] {
  const s = database.schema
  let lastTenant = ''

  const waiting = (where: SQL, exceptGroups: readonly string[]): SQL => sql`
    select * from ${s}.event_groups
    where destination_id = ${destination.id}::integer and ${where} and ${withinBounds(bounds, 'id')}
      and ${listed(destination.features)} and id <> all((select ${list('bigint', exceptGroups)})::bigint[])`

  /** It leaves out the groups of the last two batches, which may not be stored yet. */
  async function readFresh(
    size: number,
    last: string[] = [],
    before: string[] = [],
  ): Promise<StagingBatch | undefined> {
    const part = (tenants: SQL): SQL =>
      firstRows(
        size,
        sql`${waiting(sql`due_at = ${AT_ONCE} and ${tenants}`, [...last, ...before])} order by tenant_key, id`,
      )
    const groups = sql`
      (${part(sql`tenant_key > ${lastTenant}::text`)}) union all (${part(sql`tenant_key <= ${lastTenant}::text`)})`
    const rows = await readEvents(database, destination.id, groups, size)
    if (rows.length === 0) return undefined
    lastTenant = rows.at(-1)?.tenantKey ?? lastTenant
    const groupIds = [...new Set(rows.map((row) => row.groupId))]
    return { ...batchOf(database, destination, rows), readAhead: (nextSize) => readFresh(nextSize, groupIds, last) }
  }

  async function readBlocked(size: number): Promise<StagingBatch | undefined> {
    const due = sql`due_at > ${AT_ONCE} and ${bounds ? sql`true` : sql`due_at <= ${now()}`}`
    const rows = await readEvents(
      database,
      destination.id,
      firstRows(size, sql`${waiting(due, [])} order by due_at`),
      size,
    )
    return rows.length > 0 ? batchOf(database, destination, rows) : undefined
  }

  return [readFresh, readBlocked]
}

function readEvents({ query, schema: s }: Database, id: number, groups: SQL, size: number): Promise<Row[]> {
  // Few tenants have a cut, so `offset 0` has that asked once for a group, and not for each of its events.
  const end = milliseconds(`least(e.period_end, case when g.has_cuts then ${feed.periodCutOf(s, 'e').text} end)`)
  return query(sql`
    select g.id::text as "groupId", g.size as "groupSize", g.issue, g.failures, ${nextItemSeq(s)}::text as seq,
      g.event_seq::text as "eventSeq", ${keyFields('e')}, e.id, trim_scale(e.quantity)::text as quantity, e.properties,
      e.corrects, e.dimensions::text, ${end} as "periodEnd", ${milliseconds('e.at')} as at
    from (
      select id, size, issue, failures, has_cuts, unnest(seqs) as event_seq
      from (select *, ${feed.hasCuts(s, 'groups')} as has_cuts from (${groups}) as groups offset 0) as groups
      where not ${isSkipping(s, id)}
      limit ${size}::integer
    ) as g
    left join lateral (${feed.eventAt(s, sql`g.event_seq`)}) as e on true`)
}

function batchOf(database: Database, destination: Registered, rows: Row[]): StagingBatch {
  const found = rows.filter((row) => row.id !== null)
  for (const row of found) row.subject = subjectOf(row)
  return {
    subjects: found.map((row) => row.subject as Subject),
    async store(results, owner) {
      for (const [index, result] of results.entries()) (found[index] as Row).result = result
      const done = rows.filter((row) => row.result || !row.subject)
      if (destination.groupBy.size > 0) await fixGrouping(database, destination, done.filter(itemOf))
      return storeEvents(database, destination.id, done, owner)
    },
  }
}

/** It names each field, since spreading the row makes a drain a fifth slower. */
function subjectOf(row: EventRow): Subject {
  const { seq, tenantKey, feature, periodStart, periodEnd, quantity, failures, properties, corrects, dimensions } = row
  const event = { seq: row.eventSeq, id: row.id as string, properties, corrects }
  const kind = corrects === null ? 'event' : 'correction'
  const at = insidePeriod(row.at, periodEnd)
  return {
    seq,
    kind,
    tenantKey,
    feature,
    periodStart,
    periodEnd,
    at,
    quantity,
    dimensions,
    ordinal: row.issue,
    failures,
    event,
  }
}

/**
 * Whoever locks a group, at the size that it read, stages it. The events that it did not get to stay in the same row, where
 * a change that waits for that lock finds them. Those that are blocked go in a new group.
 */
function storeEvents(database: Database, id: number, rows: Row[], owner: string | undefined): Promise<Staged> {
  const s = database.schema
  const groups = new Map<string, { id: string; size: number; done: number }>()
  for (const { groupId, groupSize } of rows) {
    const group = groups.get(groupId)
    if (group) group.done++
    else groups.set(groupId, { id: groupId, size: groupSize, done: 1 })
  }
  const asRead = table('as_read', [...groups.values()], {
    id: ['bigint', (group) => group.id],
    size: ['integer', (group) => group.size],
  })
  const unfinished = [...groups.values()].filter(({ size, done }) => done < size).map((group) => group.id)
  const isUnfinished = sql`id = any((select ${list('bigint', unfinished)})::bigint[])`
  const given = table<Row>('r', rows, {
    ...STAGED_COLUMNS,
    event_seq: ['bigint', (row) => row.eventSeq],
    group_id: ['bigint', (row) => row.groupId],
    failures: ['integer', (row) => row.failures],
  })
  const columns = sql`
    id, destination_id, tenant_key, feature, issue, failures, blocked_reason, due_at, waiting_since, first_seq, size, seqs`
  const ctes = sql`
    taken as (
      select id from ${s}.event_groups
      where id = any((select ${list('bigint', [...groups.keys()])})::bigint[])
        and ((id, size) in (select id, size from ${asRead})) is true
      order by id for update
    ), won as (
      select * from ${given} where (group_id in (table taken)) is true
    ), finished as (
      delete from ${s}.event_groups where id = any(array(select id from taken where not ${isUnfinished}))
    ), shortened as (
      update ${s}.event_groups set (size, seqs) = (
        select count(*), array_agg(seq) from unnest(seqs) as seq where seq not in (select event_seq from won)
      )
      where id = any(array(select id from taken where ${isUnfinished}))
    ), put_back as (
      insert into ${s}.event_groups (${columns})
      select ${nextWorkNumber(s)}, ${id}::integer, tenant_key, feature, ordinal, max(failures) + 1, min(blocked),
        ${now()} + ${seconds('max(delay)')}, ${now()}, min(event_seq), count(*), array_agg(event_seq)
      from won where blocked is not null group by tenant_key, feature, ordinal
    )`
  return insertItems(database, ctes, id, owner)
}
