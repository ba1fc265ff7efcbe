import { randomUUID } from 'node:crypto'
import type {
  Aggregation,
  AskedCounter,
  CounterKey,
  Dimensions,
  HoldEnd,
  HoldKey,
  Increment,
  LimitCounter,
  NewEvent,
  Receipt,
  Reservation,
  TimedCorrection,
} from '@meterstone/core'

export const JANUARY = Date.parse('2026-01-01')
export const FEBRUARY = Date.parse('2026-02-01')
export const MARCH = Date.parse('2026-03-01')
export const MID_JANUARY = Date.parse('2026-01-15T12:00:00.123Z')
export const DAY_MS = 86_400_000
export const HOLD_SECONDS = 300

/** Enough calls at once to keep every connection of a usual pool busy. */
export const RACERS = 24

/** A January counter that nothing has used, so that areas can share one database. */
export function newCounter(): CounterKey {
  return { tenantKey: `tenant-${randomUUID()}`, feature: 'tokens', periodStart: JANUARY }
}

/** The first receipt of a writer that has never written. */
export function newReceipt(): Receipt {
  return { writer: randomUUID(), seq: 1 }
}

export function increment(counter: CounterKey, quantity: string, changes: Partial<Increment> = {}): Increment {
  return { ...counter, periodEnd: FEBRUARY, at: MID_JANUARY, quantity, ...changes }
}

export function event(counter: CounterKey, id: string, quantity: string, changes: Partial<NewEvent> = {}): NewEvent {
  return { ...increment(counter, quantity), id, periodSource: 'calendar', properties: null, ...changes }
}

export function reservation(counter: CounterKey, quantity: string, limit: string | null): Reservation {
  return { ...counter, holdId: randomUUID(), periodEnd: FEBRUARY, quantity, limit }
}

export function holdKey({ tenantKey, feature, periodStart, holdId }: HoldKey): HoldKey {
  return { tenantKey, feature, periodStart, holdId }
}

export function holdEnd(hold: HoldKey, quantity: string): HoldEnd {
  return { ...holdKey(hold), periodEnd: FEBRUARY, at: MID_JANUARY, quantity }
}

export function timedCorrection(
  counter: CounterKey,
  id: string,
  quantity: string,
  changes: Partial<TimedCorrection> = {},
): TimedCorrection {
  return { ...increment(counter, quantity), id, periodSource: 'calendar', unflushed: [], ...changes }
}

/** A limit that starts afresh each day, on a day of January. */
export function daily(day = 15): LimitCounter {
  const periodStart = JANUARY + (day - 1) * DAY_MS
  return { name: 'daily', dimensions: {}, periodStart, periodEnd: periodStart + DAY_MS }
}

/** A limit that each member has to itself in January. */
export function perMember(member: Dimensions[string]): LimitCounter {
  return { name: 'each', dimensions: { member }, periodStart: JANUARY, periodEnd: FEBRUARY }
}

/** How to ask for the counter of one of a feature's limits. */
export function ofLimit({ tenantKey, feature }: CounterKey, limit: LimitCounter): AskedCounter {
  return {
    tenantKey,
    feature,
    periodStart: limit.periodStart,
    ofLimit: { name: limit.name, dimensions: limit.dimensions },
  }
}

/** A new counter of a level or of unique values, and the way to make a write for it at noon on a day of January. */
export function newAggregated(aggregation: Exclude<Aggregation, 'sum'>): {
  counter: CounterKey
  write(value: string, day?: number, ms?: number): Increment
} {
  const counter = { ...newCounter(), feature: `conformance_${aggregation}` }
  const write = (value: string, day = 15, ms = 0): Increment =>
    increment(counter, '1', { aggregation, value, at: JANUARY + (day - 0.5) * DAY_MS + ms })
  return { counter, write }
}

/** The event of a write. That of a level has the level as its quantity. */
export function eventOf(write: Increment, id: string = randomUUID()): NewEvent {
  const isLevel = write.aggregation === 'max' || write.aggregation === 'latest'
  return event(write, id, write.quantity, isLevel ? { ...write, quantity: write.value as string } : write)
}

/** Starts `RACERS` calls at once. */
export function race<Result>(call: (index: number) => Promise<Result>): Promise<Result[]> {
  return Promise.all(Array.from({ length: RACERS }, (_, index) => call(index)))
}
