/** Every loaded tenant has a counter for this month and for each of the nine before it. */
export const MONTHS = 10
export const EVENTS_PER_COUNTER = 5
export const EVENTS_PER_TENANT: number = MONTHS * EVENTS_PER_COUNTER
/** Usage without events in each settled counter. It went as one window, whose item has since been pruned. */
export const TRACKED_PER_COUNTER = 20
/** The provider has rejected all events of one tenant in this many, starting with the first. */
export const REJECTED_EVERY = 1000

/** How much a database is loaded with. */
export interface Shape {
  tenants: number
  /** Whether its events have been delivered, or have yet to be staged. */
  settled: boolean
}

export interface Amounts {
  counters: number
  events: number
  usage: number
  rejected: number
  accepted: number
}

export function amountsOf({ tenants, settled }: Shape): Amounts {
  const counters = tenants * MONTHS
  const events = tenants * EVENTS_PER_TENANT
  if (!settled) return { counters, events, usage: events, rejected: 0, accepted: 0 }
  const rejected = Math.ceil(tenants / REJECTED_EVERY) * EVENTS_PER_TENANT
  const usage = events + counters * TRACKED_PER_COUNTER
  return { counters, events, usage, rejected, accepted: events - rejected + counters }
}
