import { ConfigError } from '@meterstone/core'
import { show } from '@meterstone/core/internal'

// A local time is what a wall clock shows, as milliseconds since it showed 1970-01-01 00:00. Its days are all equal.

export const DAY_MS = 86_400_000

/** What a billing cycle is counted in. */
export type Unit = 'day' | 'week' | 'month' | 'year'

/** How far apart a cycle's boundaries are. */
export type Step = { days: number } | { months: number }

const STEPS: Record<Unit, (count: number) => Step> = {
  day: (count) => ({ days: count }),
  week: (count) => ({ days: count * 7 }),
  month: (count) => ({ months: count }),
  year: (count) => ({ months: count * 12 }),
}

const DAYS_IN_400_YEARS = 146_097
const MONTHS_IN_400_YEARS = 4800
/** The mean month. */
const MONTH_MS = (DAYS_IN_400_YEARS * DAY_MS) / MONTHS_IN_400_YEARS

let firstDays: Int32Array | undefined

export function stepOf(unit: Unit, count: number): Step {
  if (typeof unit === 'string' && Object.hasOwn(STEPS, unit)) return STEPS[unit](count)
  throw new ConfigError('unit', `must be "day", "week", "month" or "year", not ${show(unit)}`)
}

export function meanLengthMs(step: Step): number {
  return 'days' in step ? step.days * DAY_MS : step.months * MONTH_MS
}

/** `origin` plus any number of steps, on the month's last day where the month is too short. */
export function addSteps(origin: number, step: Step, steps: number): number {
  if ('days' in step) return origin + steps * step.days * DAY_MS
  const first = monthOf(origin)
  const month = first + steps * step.months
  const day = Math.floor(origin / DAY_MS)
  const sameDay = firstDayOf(month) + day - firstDayOf(first)
  return origin + (Math.min(sameDay, firstDayOf(month + 1) - 1) - day) * DAY_MS
}

/** Months since January 1970. */
function monthOf(local: number): number {
  // No month starts as much as half a month from where the mean length would put it.
  const nearest = Math.round(local / MONTH_MS)
  return firstDayOf(nearest) * DAY_MS <= local ? nearest : nearest - 1
}

// The calendar repeats every 400 years, and a table of them is many times faster than a Date's methods.
function firstDayOf(month: number): number {
  firstDays ??= Int32Array.from({ length: MONTHS_IN_400_YEARS }, (_, index) => Date.UTC(1970, index) / DAY_MS)
  const repeats = Math.floor(month / MONTHS_IN_400_YEARS)
  return repeats * DAYS_IN_400_YEARS + (firstDays[month - repeats * MONTHS_IN_400_YEARS] ?? Number.NaN)
}
