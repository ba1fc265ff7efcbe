import { type StripeCycle, updateCycles, windowsOf } from '../index.js'

export const seconds = (day: string): number => Date.parse(`2026-${day}T00:00Z`) / 1000

export function itemOf(start: string, end: string, recurring = {}) {
  return {
    current_period_start: seconds(start),
    current_period_end: seconds(end),
    price: { recurring: { interval: 'month', interval_count: 1, usage_type: 'metered', meter: 'mtr_1', ...recurring } },
  }
}

export function subscriptionOf(data: ReturnType<typeof itemOf>[], fields = {}) {
  const billing_cycle_anchor = data[0]?.current_period_start
  const defaults = { object: 'subscription', id: 'sub_1', status: 'active', billing_cycle_anchor, ended_at: null }
  return { ...defaults, items: { data }, ...fields } as never
}

export function eventOf(day: string, object: object) {
  return { object: 'event', created: seconds(day), data: { object } } as never
}

/** The cycles after these sources, stored as JSON between each and the next. */
export function cyclesAfter(sources: Parameters<typeof updateCycles>[1][], options = {}): StripeCycle[] {
  return sources.reduce((cycles, source) => JSON.parse(JSON.stringify(updateCycles(cycles, source, options))), [])
}

/** Such as `01-10 to 02-10`. */
export function windowsAfter(...given: Parameters<typeof cyclesAfter>): string[] {
  const day = (date: Date) => date.toISOString().slice(5, 10)
  return windowsOf(cyclesAfter(...given)).map(({ start, end }) => `${day(start)} to ${day(end)}`)
}
