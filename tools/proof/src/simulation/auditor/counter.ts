/** A counter as the auditor names it: tenant, feature and month. */
export type Counter = `${string} ${string} ${string}`

/** The auditor's own period arithmetic: a UTC month is the start of an ISO timestamp. */
export function counterOf(tenantKey: string, feature: string, instant: Date | string): Counter {
  return `${tenantKey} ${feature} ${new Date(instant).toISOString().slice(0, 7)}`
}

export function sum(quantities: readonly number[]): number {
  return quantities.reduce((total, quantity) => total + quantity, 0)
}
