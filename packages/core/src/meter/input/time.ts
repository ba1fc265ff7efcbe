import { DAY_MS, formatDay, parseDay } from '../../clock/day.js'
import { InvalidUsageError } from '../../errors.js'
import { show } from '../../text.js'

/** An earlier time is nearly always seconds mistaken for milliseconds. */
const EARLIEST_MS = Date.UTC(2000, 0, 1)
/** Room for the caller's clock to differ from ours. */
const MAX_AHEAD_MS = 5 * 60_000
/** A century. */
const MAX_HISTORY_DAYS = 36_600

/** The instant at which a caller says that usage occurred. */
export function readInstant(field: string, occurredAt: unknown, nowMs: number): Date {
  const ms = occurredAt instanceof Date ? occurredAt.getTime() : Number.NaN
  if (ms >= EARLIEST_MS && ms <= nowMs + MAX_AHEAD_MS) return occurredAt as Date
  let problem = 'is not a valid Date'
  if (ms < EARLIEST_MS) problem = 'is before 2000. Were seconds passed for milliseconds?'
  else if (ms > nowMs) problem = 'is more than five minutes ahead'
  throw new InvalidUsageError(field, `${show(occurredAt)} ${problem}`)
}

/** Each day from `from` up to but not including `to`. */
export function daysBetween(from: unknown, to: unknown): string[] {
  const start = dayMs('from', from)
  const length = (dayMs('to', to) - start) / DAY_MS
  if (length < 0 || length > MAX_HISTORY_DAYS) {
    throw new InvalidUsageError('to', `${show(to)} must be 0 to ${MAX_HISTORY_DAYS} days after from, ${show(from)}`)
  }
  return Array.from({ length }, (_, index) => formatDay(start + index * DAY_MS))
}

function dayMs(field: string, day: unknown): number {
  const ms = parseDay(day)
  if (Number.isNaN(ms)) throw new InvalidUsageError(field, `must be a day such as "2026-01-31", not ${show(day)}`)
  return ms
}
