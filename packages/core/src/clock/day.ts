export const DAY_MS = 86_400_000

/** Days since 1970-01-01, in UTC. */
export function dayNumber(ms: number): number {
  return Math.floor(ms / DAY_MS)
}

/** The UTC day of an instant, as `YYYY-MM-DD`. */
export function formatDay(ms: number): string {
  return new Date(ms).toISOString().slice(0, 10)
}

/** The first instant of a `YYYY-MM-DD` day, or NaN if there is no such day. */
export function parseDay(day: unknown): number {
  if (typeof day !== 'string' || !/^(?!0000)\d{4}-\d\d-\d\d$/.test(day)) return Number.NaN
  const ms = Date.parse(day)
  return !Number.isNaN(ms) && formatDay(ms) === day ? ms : Number.NaN
}
