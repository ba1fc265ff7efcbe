import { setTimeout as sleep } from 'node:timers/promises'
import type {
  AskedCounter,
  CorrectResult,
  CounterKey,
  Decimal,
  Grouping,
  GroupTotal,
  HistoryQuery,
  HoldBatch,
  HoldBatchResult,
  NewEvent,
  RecordResult,
  Reservation,
  Store,
  TimedCorrection,
  Totals,
} from '@meterstone/core'
import { HOLD_SECONDS, newCounter, newReceipt } from './sample.js'

// The store's calls as a meter makes them, with the arguments that an area does not care about filled in.

/** No area leaves a transaction open, so `busy` must pass well within these five seconds. */
const MAX_BUSY_ANSWERS = 500
const BUSY_PAUSE_MS = 10

export async function totals(store: Store, counter: AskedCounter, exceptHolds: string[] = []): Promise<Totals> {
  const { counters } = await store.readCounters({ counters: [counter], writers: [], exceptHolds })
  const { used, held } = counters[0] as Totals
  return { used, held }
}

export async function used(store: Store, counter: AskedCounter): Promise<Decimal> {
  return (await totals(store, counter)).used
}

export async function seqs(store: Store, ...writers: string[]): Promise<number[]> {
  return (await store.readCounters({ counters: [newCounter()], writers, exceptHolds: [] })).seqs
}

/** The days that have usage. */
export async function days(
  store: Store,
  { tenantKey, feature }: CounterKey,
  from = '2025-12-01',
  to = '2026-04-01',
): Promise<Record<string, Decimal>> {
  const history = await store.readHistory({ tenantKey, feature, from, to, where: {}, groupBy: [], writers: [] })
  return Object.fromEntries(history.days.filter(({ used }) => used !== '0').map(({ day, used }) => [day, used]))
}

/** The groups that have usage, each under its values. */
export async function groups(
  store: Store,
  { tenantKey, feature, periodStart }: CounterKey,
  groupBy: string[],
  where: Grouping['where'] = {},
): Promise<Record<string, Decimal>> {
  const breakdown = await store.readBreakdown({ tenantKey, feature, periodStart, groupBy, where, writers: [] })
  return byName(breakdown.groups)
}

/** The same for each day of a query, which by default asks for January's. */
export async function dayGroups(
  store: Store,
  { tenantKey, feature }: CounterKey,
  query: Partial<HistoryQuery>,
): Promise<Record<string, Decimal>> {
  const january = { from: '2026-01-01', to: '2026-02-01', where: {}, groupBy: [], writers: [] }
  const history = await store.readHistory({ tenantKey, feature, ...january, ...query })
  return byName(history.days.map(({ day, values, used }) => ({ values: [day, ...values], used })))
}

function byName(totals: GroupTotal[]): Record<string, Decimal> {
  const named = totals.map(({ values, used }) => [values.map((value) => value ?? '(none)').join(' '), used])
  return Object.fromEntries(named.filter(([, used]) => used !== '0'))
}

export function correctByTime(store: Store, correction: TimedCorrection): Promise<CorrectResult> {
  return untilNotBusy(() => store.correct(correction))
}

export async function record(store: Store, ...events: NewEvent[]): Promise<RecordResult[]> {
  const results = [...(await store.record(events))]
  for (const [index, event] of events.entries()) {
    if (results[index]?.status !== 'busy') continue
    results[index] = await untilNotBusy(async () => (await store.record([event]))[0] as RecordResult)
  }
  return results
}

export function correct(
  store: Store,
  { tenantKey, feature }: CounterKey,
  correction: { id: string; of: string; quantity: Decimal },
): Promise<CorrectResult> {
  return untilNotBusy(() => store.correct({ tenantKey, feature, ...correction }))
}

export function applyHolds(store: Store, batch: Partial<HoldBatch>): Promise<HoldBatchResult> {
  return store.applyHolds({
    receipt: newReceipt(),
    ends: [],
    renewals: [],
    reservations: [],
    holdSeconds: HOLD_SECONDS,
    flushWriter: newReceipt().writer,
    ...batch,
  })
}

/** Whether each reservation was granted. */
export async function reserve(store: Store, ...reservations: Reservation[]): Promise<boolean[]> {
  return (await applyHolds(store, { reservations })).decisions.map(({ granted }) => granted)
}

/** How many results have each status. */
export function tally(results: readonly { status: string }[]): Record<string, number> {
  const counts: Record<string, number> = {}
  for (const { status } of results) counts[status] = (counts[status] ?? 0) + 1
  return counts
}

async function untilNotBusy<Result extends { status: string }>(call: () => Promise<Result>): Promise<Result> {
  for (let answers = 0; answers < MAX_BUSY_ANSWERS; answers++) {
    const result = await call()
    if (result.status !== 'busy') return result
    await sleep(BUSY_PAUSE_MS)
  }
  throw new Error(`The store answered "busy" ${MAX_BUSY_ANSWERS} times, though no transaction was open.`)
}
