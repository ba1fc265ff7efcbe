import type { CounterKey, Decimal } from '@meterstone/core'
import { milliseconds, now, type SQL, seconds, sql, table } from '@meterstone/postgres/internal'
import type { OutboxContext } from '../context.js'
import type { Registered } from '../destination.js'
import { firstRows, givenKeyOf, keyOf, nextItemSeq, nextMark } from '../fragments.js'
import { listed } from '../registry/feature-list.js'
import type { Shift } from '../worker/shift.js'
import { STAGING_SIZE, type Staged, type StagingBatch, type Subject } from './batch.js'
import { insertItems, STAGED_COLUMNS, type StagedRow } from './insert-items.js'

interface Gain extends CounterKey {
  seq: string
  periodEnd: number
  at: number
  /** What the counter has gained since its last window. */
  quantity: Decimal
  windows: number
  failures: number
  revision: number
  touched: string
}

type Row = Gain & StagedRow

/** The next counters that wait for a window, or undefined if there are none. */
export async function readWindows(
  context: OutboxContext,
  destination: Registered,
  { ceiling }: Shift,
): Promise<StagingBatch | undefined> {
  const { query, schema: s } = context.database
  const due = ceiling ? sql`due_at is not null and queued < ${ceiling}::bigint` : sql`due_at <= ${now()}`
  const queued = sql`
    select * from ${s}.progress
    where destination_id = ${destination.id}::integer and ${due} and ${listed(destination.features)}
    order by due_at`
  const gains = await query<Gain>(sql`
    select p.tenant_key as "tenantKey", p.feature, ${milliseconds('p.period_start')} as "periodStart",
      ${milliseconds('c.period_end')} as "periodEnd", ${milliseconds('c.newest_at')} as at,
      trim_scale(coalesce(${inWindows(s, destination)} - p.covered, 0))::text as quantity,
      p.windows, p.failures, p.revision, p.touched::text, ${nextItemSeq(s)}::text as seq
    from (${firstRows(STAGING_SIZE, queued)}) as p
    left join lateral (
      select * from ${s}.counters c where ${keyOf('c')} = ${keyOf('p')} and newest_at is not null limit 1
    ) as c on true`)
  if (gains.length === 0) return undefined

  const rows: Row[] = gains.map((gain) => ({ ...gain, subject: subjectOf(gain, destination) }))
  const staged = rows.filter((row) => row.subject)
  return {
    subjects: staged.map((row) => row.subject as Subject),
    store(results, owner) {
      for (const [index, row] of staged.entries()) row.result = results[index]
      return storeWindows(context, destination.id, rows, owner)
    },
  }
}

/** The part of counter `c` that goes as windows. Unfolded events count, because `startFrom: 'now'` covers them. */
function inWindows(s: SQL, { mode }: Registered): SQL {
  if (mode === 'events') return sql`c.used - c.evented`
  return sql`c.used + (select coalesce(sum(quantity), 0) from ${s}.unfolded u where ${keyOf('u')} = ${keyOf('p')})`
}

/** A loss that the exporter cannot send stays unstaged, and is set against the counter's later usage. */
function subjectOf(gain: Gain, { description }: Registered): Subject | undefined {
  const isLoss = gain.quantity.startsWith('-')
  if (gain.quantity === '0' || (isLoss && !description.supports.includes('correction'))) return undefined
  return { ...gain, kind: isLoss ? 'correction' : 'usage_window', ordinal: gain.windows + 1 }
}

/** A counter that changed again after it was read stays queued. */
function storeWindows(
  { database, windowSeconds }: OutboxContext,
  id: number,
  rows: Row[],
  owner: string | undefined,
): Promise<Staged> {
  const s = database.schema
  const given = table<Row>('r', rows, {
    ...STAGED_COLUMNS,
    revision: ['integer', (row) => row.revision],
    touched: ['bigint', (row) => row.touched],
  })
  const nextWindowAt = sql`case when r.body is null then p.next_window_at else ${now()} + ${seconds(windowSeconds)} end`
  const ctes = sql`
    won as (
      update ${s}.progress p set
        covered = p.covered + case when r.body is null then 0 else r.quantity end,
        windows = p.windows + (r.body is not null)::integer,
        revision = p.revision + 1,
        next_window_at = ${nextWindowAt},
        blocked_reason = r.blocked,
        failures = case when r.blocked is null then 0 else p.failures + 1 end,
        queued = case when r.blocked is not null then ${nextMark(s)} when p.touched <> r.touched then p.touched end,
        due_at = case
          when r.blocked is not null then ${now()} + ${seconds('r.delay')}
          when p.touched <> r.touched then ${nextWindowAt} end
      from (select * from ${given} order by tenant_key collate "C", feature collate "C", period_start) as r
      where ${keyOf('p')} = ${givenKeyOf('r')} and p.destination_id = ${id}::integer and p.revision = r.revision
      returning r.*
    )`
  return insertItems(database, ctes, id, owner)
}
