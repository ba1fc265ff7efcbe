import { DAY_MS, formatDay, parseDay } from '../clock/day.js'
import { InvalidUsageError } from '../errors.js'
import type { HistoryQuery } from '../store/reads.js'
import { show } from '../text.js'

/** Every time zone's days begin on a quarter of an hour, so a sum that spans no more lies in one day of each. */
export const QUARTER_MS = 15 * 60_000
/** No zone is this far from UTC. */
const MAX_OFFSET_MS = 16 * 3_600_000
/** Newer runtimes take any offset for a zone, but days can begin only on a quarter of an hour. */
const ODD_OFFSET = /^[+\u2212-]\d\d:?(?!00|15|30|45)\d\d/
const OFFSET = /GMT(?:([+-])(\d\d):(\d\d))?/

/** When each day from `from` to `to` begins in a zone, both included. A day that the zone skipped ends as it begins. */
export function dayStartsIn(timeZone: unknown, from: string, to: string): number[] {
  const wallTimeAt = wallClockOf(timeZone)
  const starts: number[] = []
  for (let midnight = parseDay(from), last = parseDay(to); midnight <= last; midnight += DAY_MS) {
    const hasBegun = (ms: number): boolean => wallTimeAt(ms) >= midnight
    const usual = (starts.at(-1) ?? midnight) + DAY_MS
    const isUsual = hasBegun(usual) && !hasBegun(usual - QUARTER_MS)
    starts.push(isUsual ? usual : firstQuarter(midnight - MAX_OFFSET_MS, midnight + MAX_OFFSET_MS, hasBegun))
  }
  return starts
}

/** Gives the day of a query that holds an instant, or undefined if none does. */
export function dayFinder({ from, to, dayStarts }: HistoryQuery): (ms: number) => string | undefined {
  const [first, end] = [parseDay(from), parseDay(to)]
  if (!dayStarts) return (ms) => (first <= ms && ms < end ? formatDay(ms) : undefined)
  return (ms) => {
    // The zone's day is UTC's, or one beside it.
    const near = Math.floor((ms - first) / DAY_MS)
    const holds = (index: number): boolean =>
      (dayStarts[index] as number) <= ms && ms < (dayStarts[index + 1] as number)
    const index = [near - 1, near, near + 1].find(holds)
    return index === undefined ? undefined : formatDay(first + index * DAY_MS)
  }
}

/** The first quarter of an hour at which `holds` is true, given that it is false at `before` and true at `after`. */
function firstQuarter(before: number, after: number, holds: (ms: number) => boolean): number {
  if (after - before === QUARTER_MS) return after
  const middle = (before + after) / 2
  return holds(middle) ? firstQuarter(before, middle, holds) : firstQuarter(middle, after, holds)
}

/** What the zone's clocks show at an instant, as if that were a time in UTC. */
function wallClockOf(timeZone: unknown): (ms: number) => number {
  const format = offsetFormat(timeZone)
  return (ms) => {
    const [, sign, hours = 0, minutes = 0] = OFFSET.exec(format.format(ms)) ?? []
    return ms + (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000
  }
}

function offsetFormat(timeZone: unknown): Intl.DateTimeFormat {
  try {
    if (typeof timeZone === 'string' && !ODD_OFFSET.test(timeZone))
      return new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' })
  } catch {
    // It is explained below.
  }
  throw new InvalidUsageError('timeZone', `must be an IANA name such as "Europe/Paris", not ${show(timeZone)}`)
}
