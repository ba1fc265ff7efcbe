import { randomUUID } from 'node:crypto'
import type { CounterKey, HoldEnd, HoldKey, Increment, NewEvent, Receipt, Reservation } from '@meterstone/core'

export const JANUARY = Date.parse('2026-01-01')
export const FEBRUARY = Date.parse('2026-02-01')
export const MARCH = Date.parse('2026-03-01')
export const MID_JANUARY = Date.parse('2026-01-15T12:00:00.123Z')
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

/** Starts `RACERS` calls at once. */
export function race<Result>(call: (index: number) => Promise<Result>): Promise<Result[]> {
  return Promise.all(Array.from({ length: RACERS }, (_, index) => call(index)))
}
