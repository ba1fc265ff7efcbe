import { type PeriodSource, type Span, spanSource } from '@meterstone/core'
import { checkOptions, type DeferredCall } from '@meterstone/core/internal'
import { boundariesAround } from './boundaries.js'
import { stepOf, type Unit } from './local-time.js'
import { type PerTenant, zoneOption } from './per-tenant.js'
import { SpanCache } from './span-cache.js'
import type { Zone } from './zone.js'

/** A Monday, so it starts a day, a week, a month and a year. */
const ORIGIN = Date.UTC(2001, 0, 1)

export interface ZonedCalendarOptions<Tenant> {
  unit: Unit
  timeZone: PerTenant<Tenant, string>
}

/** Not for calling. It makes TypeScript infer the tenant of `createMeter` first: see `DeferredCall`. */
export function zonedCalendar<Tenant>(...unmatched: [never, never, never]): DeferredCall<Tenant>
/**
 * Local days, weeks (from Monday), months or years, each from the first instant of its local date.
 *
 * @example
 * zonedCalendar({ unit: 'month', timeZone: 'America/New_York' })
 */
export function zonedCalendar<Tenant = unknown>(options: ZonedCalendarOptions<Tenant>): Required<PeriodSource<Tenant>>
export function zonedCalendar<Tenant>(options: ZonedCalendarOptions<Tenant>): Required<PeriodSource<Tenant>> {
  checkOptions('options', options, ['unit', 'timeZone'])
  const step = stepOf(options.unit, 1)
  const zoneOf = zoneOption(options.timeZone)
  const cache = new SpanCache()

  function compute(zone: Zone, ms: number): Span {
    const { start, end } = boundariesAround(ms, ORIGIN, step, (local) => zone.firstInstantFrom(local))
    return cache.add({ start, end, source: 'zoned', anchor: ORIGIN, zone })
  }

  return spanSource('zoned', (tenant, ms) => {
    const zone = zoneOf(tenant)
    return cache.get(ORIGIN, zone, ms) ?? compute(zone, ms)
  })
}
