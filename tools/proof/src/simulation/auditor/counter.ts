import type { Dimensions } from '@meterstone/core'

/** A counter as the auditor names it: tenant, feature and month. */
export type Counter = `${string} ${string} ${string}`

/** An instant in each month that a run reaches. */
export const MONTHS: readonly Date[] = [new Date('2026-01-15'), new Date('2026-02-15')]

/** The auditor's own period arithmetic: a UTC month is the start of an ISO timestamp. */
export function monthOf(instant: Date | string | number): string {
  return new Date(instant).toISOString().slice(0, 7)
}

export function counterOf(tenantKey: string, feature: string, instant: Date | string | number): Counter {
  return `${tenantKey} ${feature} ${monthOf(instant)}`
}

/** Such as `[model=large kind=null]`. */
export function groupOf(dimensions: Dimensions | undefined, names: readonly string[]): string {
  return `[${names.map((name) => `${name}=${dimensions?.[name] ?? null}`).join(' ')}]`
}

export function sum(quantities: readonly number[]): number {
  return quantities.reduce((total, quantity) => total + quantity, 0)
}
