import { type Decimal, toAmount, toDecimal } from '@meterstone/core'
import type { BooksRow } from './books.js'

/** What a provider's total is held against. */
type Sent = Pick<BooksRow, 'accepted' | 'inFlightBelow' | 'inFlightAbove'>

/**
 * The provider has what it accepted, and may have any of the items in flight. Nothing else excuses a difference. With
 * several readings of the books, its total may be from any time between them.
 */
export function isUnexplained(providerTotal: Decimal | null, readings: readonly Sent[]): boolean {
  if (providerTotal === null) return false
  const beyond = (sent: Sent, inFlight: Decimal): bigint =>
    toAmount(providerTotal) - toAmount(sent.accepted) - toAmount(inFlight)
  return (
    readings.every((sent) => beyond(sent, sent.inFlightAbove) > 0n) ||
    readings.every((sent) => beyond(sent, sent.inFlightBelow) < 0n)
  )
}

/** The counters of `nearby` that meet `counter` at a cut, and `counter` itself, as one. Undefined if there are none. */
export function acrossCuts(counter: BooksRow, nearby: readonly BooksRow[]): BooksRow | undefined {
  const meets = (other: BooksRow): boolean =>
    other.feature === counter.feature &&
    other.bordersCut &&
    (other.periodEnd === counter.periodStart || other.periodStart === counter.periodEnd)
  const joined = [counter, ...nearby.filter(meets)]
  if (joined.length === 1) return undefined
  const sum = (part: keyof Sent): Decimal => toDecimal(joined.reduce((total, one) => total + toAmount(one[part]), 0n))
  return {
    ...counter,
    periodStart: Math.min(...joined.map((one) => one.periodStart)),
    periodEnd: Math.max(...joined.map((one) => one.periodEnd)),
    accepted: sum('accepted'),
    inFlightBelow: sum('inFlightBelow'),
    inFlightAbove: sum('inFlightAbove'),
  }
}
