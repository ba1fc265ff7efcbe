export { type AnchoredOptions, anchored } from './anchored.js'
export type { Unit } from './local-time.js'
export type { PerTenant } from './per-tenant.js'
export { type ZonedCalendarOptions, zonedCalendar } from './zoned-calendar.js'
