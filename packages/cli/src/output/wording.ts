import type { Dimensions } from '@meterstone/core'

export const NOT_APPLIED = 'Nothing was changed. Add --yes to go ahead.'

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
] as const

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en-US')} ${noun}${number === 1 ? '' : 's'}`
}

/** ISO 8601 in UTC, to the second. Midnight is left out, so that a calendar period reads as two days. */
export function time(instant: Date): string {
  return instant
    .toISOString()
    .replace('T00:00:00.000Z', '')
    .replace(/\.\d+Z/, 'Z')
}

/** In the largest unit that it fills twice. */
export function duration(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? ['s', 1]
  return `${Math.floor(seconds / size)}${unit}`
}

/** As JSON, so that no value can pass for null or for a further dimension. Null if there are none. */
export function dimensionsText(dimensions: Dimensions | null): string | null {
  return Object.keys(dimensions ?? {}).length > 0 ? JSON.stringify(dimensions) : null
}
