import { systemClock } from '@meterstone/core'

const SECONDS = /^\d+(\.\d+)?$/
// The three forms of an HTTP date start with a weekday and hold a time. Date.parse alone would take "-1" for a year.
const HTTP_DATE = /^(Mon|Tue|Wed|Thu|Fri|Sat|Sun).* \d\d:\d\d:\d\d (GMT|\d{4})$/

/**
 * Reads a `Retry-After` header, in seconds or as a date, as a delay in seconds; `null` if it is absent or unreadable.
 * Pass the reply's `Date` header as `now`, and the provider's clock need not agree with this one.
 *
 * @example
 * parseRetryAfter('120') // 120
 * parseRetryAfter('Wed, 21 Oct 2026 07:28:30 GMT', 'Wed, 21 Oct 2026 07:28:00 GMT') // 30
 */
export function parseRetryAfter(header: string | null | undefined, now?: Date | string | null): number | null {
  const text = header?.trim() ?? ''
  const seconds = SECONDS.test(text) ? Number(text) : (parseHttpDate(text) - millisecondsOf(now)) / 1000
  return Number.isFinite(seconds) ? Math.max(0, seconds) : null
}

function millisecondsOf(now: Date | string | null | undefined): number {
  if (now instanceof Date) return now.getTime()
  return parseHttpDate(now ?? '') || systemClock().now().getTime()
}

function parseHttpDate(text: string): number {
  if (!HTTP_DATE.test(text)) return Number.NaN
  // The oldest form names no zone, and means GMT.
  return Date.parse(text.endsWith('GMT') ? text : `${text} GMT`)
}
