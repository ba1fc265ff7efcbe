import type { Period, Span } from './period.js'

/** A `Date` reaches this far on each side of 1970. */
const MAX_DATE_MS = 8.64e15

/** Which rule a period source's answer broke. */
export type InvalidPeriodReason =
  'not_an_object' | 'missing_key' | 'not_utc' | 'not_a_date' | 'inverted' | 'not_containing'

/** The first rule that a source's answer breaks for the instant `ms`, if any. It allocates nothing. */
export function brokenRule(answer: unknown, ms: number): InvalidPeriodReason | undefined {
  if (typeof answer !== 'object' || answer === null) return 'not_an_object'
  const { start, end, source } = answer as Partial<Period>
  if (start === undefined || end === undefined || typeof source !== 'string') {
    return 'then' in answer || Array.isArray(answer) ? 'not_an_object' : 'missing_key'
  }
  return brokenBounds(start, end) ?? (start.getTime() <= ms && ms < end.getTime() ? undefined : 'not_containing')
}

/** Whether a span holds `ms`, and would be the same period if its bounds were made into `Date`s. */
export function isValidSpan({ start, end, source }: Span, ms: number): boolean {
  const areDates = Number.isInteger(start) && Number.isInteger(end) && start >= -MAX_DATE_MS && end <= MAX_DATE_MS
  return areDates && start <= ms && ms < end && typeof source === 'string'
}

export function brokenBounds(start: unknown, end: unknown): InvalidPeriodReason | undefined {
  if (!isValidDate(start)) return whyNotADate(start)
  if (!isValidDate(end)) return whyNotADate(end)
  return start.getTime() < end.getTime() ? undefined : 'inverted'
}

export function isValidDate(value: unknown): value is Date {
  return value instanceof Date && !Number.isNaN(value.getTime())
}

function whyNotADate(value: unknown): InvalidPeriodReason {
  if (typeof value !== 'object' || value === null) return 'not_a_date'
  // Temporal's ZonedDateTime, and Luxon's DateTime.
  return 'timeZoneId' in value || 'timeZone' in value || 'zoneName' in value || 'zone' in value
    ? 'not_utc'
    : 'not_a_date'
}
