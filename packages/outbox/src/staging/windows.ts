import type { CounterKey, Decimal } from '@meterstone/core'
import {
  feed,
  firstRows,
  key,
  keyFields,
  milliseconds,
  now,
  type SQL,
  sameCounter,
  seconds,
  sql,
  table,
} from '@meterstone/postgres/internal'
import type { OutboxContext } from '../context.js'
import type { Mode, Registered } from '../destination.js'
import { isSkipping } from '../registry/catch-ups.js'
import { listed } from '../registry/feature-list.js'
import { nextItemSeq, nextWorkNumber } from '../sql/numbers.js'
import { type DrainBounds, withinBounds } from '../worker/drain-bounds.js'
import { insidePeriod, type Source, type Staged, type Subject } from './batch.js'
import { insertItems, STAGED_COLUMNS, type StagedRow } from './insert-items.js'
import { leadingDigits } from './leading-digits.js'

interface Gain extends CounterKey {
  seq: string
  periodEnd: number
  at: number
  /** What the counter has gained since its last window. */
  quantity: Decimal
  windows: number
  failures: number
  revision: number
  lastChange: string
}

type Row = Gain & StagedRow

/** A destination's queue of counters that wait for a window. */
export function windowSource(context: OutboxContext, destination: Registered, bounds: DrainBounds | undefined): Source {
  const { query, schema: s } = context.database
  return async (size) => {
    const due = bounds ? sql`due_at is not null and ${withinBounds(bounds, 'first_change')}` : sql`due_at <= ${now()}`
    const queued = sql`
      select * from ${s}.progress
      where destination_id = ${destination.id}::integer and ${due} and ${listed(destination.features)}
        and not ${isSkipping(s, destination.id)}
      order by due_at`
    const gains = await query<Gain>(sql`
      select ${keyFields('p')}, ${milliseconds('c.period_end')} as "periodEnd", ${milliseconds('c.newest_at')} as at,
        trim_scale(coalesce(${inWindows(destination, 'c')} - p.covered, 0))::text as quantity,
        p.windows, p.failures, p.revision, p.last_change::text as "lastChange", ${nextItemSeq(s)}::text as seq
      from (${firstRows(size, queued)}) as p left join lateral (${feed.totalsOf(s, 'p')}) as c on true`)
    if (gains.length === 0) return undefined

    const rows: Row[] = gains.map((gain) => ({ ...gain, subject: subjectOf(gain, destination) }))
    const staged = rows.filter((row) => row.subject)
    return {
      subjects: staged.map((row) => row.subject as Subject),
      store(results, owner) {
        for (const [index, result] of results.entries()) (staged[index] as Row).result = result
        const done = rows.filter((row) => row.result || !row.subject)
        return storeWindows(context, destination.id, done, owner)
      },
    }
  }
}

/** The part of the totals aliased `alias` that goes as windows. */
export function inWindows({ mode }: { mode: Mode }, alias: string): SQL {
  return sql.raw(mode === 'events' ? `(${alias}.used - ${alias}.used_by_events)` : `${alias}.used`)
}

/** A loss that the exporter cannot send stays unstaged, and is set against the counter's later usage. */
function subjectOf(gain: Gain, { description: { supports, maxDigits } }: Registered): Subject | undefined {
  const isLoss = gain.quantity.startsWith('-')
  if (gain.quantity === '0' || (isLoss && !supports.includes('correction'))) return undefined
  return {
    ...gain,
    kind: isLoss ? 'correction' : 'usage_window',
    quantity: maxDigits ? leadingDigits(gain.quantity, maxDigits) : gain.quantity,
    at: insidePeriod(gain.at, gain.periodEnd),
    ordinal: gain.windows + 1,
  }
}

/** A counter that changed again after it was read stays queued, and one whose window took only a part stays due. */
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
    last_change: ['bigint', (row) => row.lastChange],
    has_more: ['boolean', ({ subject, quantity }) => subject !== undefined && subject.quantity !== quantity],
  })
  const nextWindowAt = sql`case when r.body is null then p.next_window_at else ${now()} + ${seconds(windowSeconds)} end`
  const changedAgain = sql`p.last_change is distinct from r.last_change`
  const ctes = sql`
    won as (
      update ${s}.progress p set
        covered = p.covered + case when r.body is null then 0 else r.quantity end,
        windows = p.windows + (r.body is not null)::integer,
        revision = p.revision + 1,
        next_window_at = ${nextWindowAt},
        blocked_reason = r.blocked,
        failures = case when r.blocked is null then 0 else p.failures + 1 end,
        waiting_since = ${now()},
        first_change = case
          when r.blocked is not null then ${nextWorkNumber(s)}
          when r.has_more then p.first_change
          when ${changedAgain} then p.last_change end,
        due_at = case
          when r.blocked is not null then ${now()} + ${seconds('r.delay')}
          when r.has_more then p.due_at
          when ${changedAgain} then ${nextWindowAt} end
      from (select * from ${given} order by ${key()}) as r
      where ${sameCounter('p', 'r')} and p.destination_id = ${id}::integer and p.revision = r.revision
      returning r.*
    )`
  return insertItems(database, ctes, id, owner)
}
