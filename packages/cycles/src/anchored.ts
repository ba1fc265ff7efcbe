import { ConfigError, type PeriodSource, type Span, spanSource } from '@meterstone/core'
import { checkOptions, type DeferredCall, numberOption, show } from '@meterstone/core/internal'
import { boundariesAround } from './boundaries.js'
import { meanLengthMs, stepOf, type Unit } from './local-time.js'
import { type PerTenant, zoneOption } from './per-tenant.js'
import { SpanCache } from './span-cache.js'
import type { Zone } from './zone.js'

/** Long enough for a lifetime plan, and short enough that its end is a date that any store can keep. */
const MAX_PERIOD_MS = meanLengthMs({ months: 12_000 })

export interface AnchoredOptions<Tenant> {
  /** Any one boundary, such as the start of the subscription. */
  anchor: PerTenant<Tenant, Date>
  unit: Unit
  /** How many units a period lasts. 1 by default. */
  count?: number
  /** The zone whose wall clock the boundaries follow. UTC by default. */
  timeZone?: PerTenant<Tenant, string>
}

/** Not for calling. It makes TypeScript infer the tenant of `createMeter` first: see `DeferredCall`. */
export function anchored<Tenant>(...unmatched: [never, never, never]): DeferredCall<Tenant>
/**
 * Periods counted from an anchor, forwards and backwards, at its local time of day. A month that is too short ends the
 * period on its last day, so 31 January gives 28 February and then 31 March.
 *
 * @example
 * anchored({ anchor: (org: Org) => org.subscribedAt, unit: 'month', timeZone: (org) => org.timeZone })
 */
export function anchored<Tenant = unknown>(options: AnchoredOptions<Tenant>): Required<PeriodSource<Tenant>>
export function anchored<Tenant>(options: AnchoredOptions<Tenant>): Required<PeriodSource<Tenant>> {
  checkOptions('options', options, ['anchor', 'unit', 'count', 'timeZone'])
  const { unit, count = 1, timeZone = 'UTC' } = options
  const anchorOf = anchorOption(options.anchor)
  const max = Math.floor(MAX_PERIOD_MS / meanLengthMs(stepOf(unit, 1)))
  const step = stepOf(unit, numberOption('count', count, { min: 1, max, whole: true }))
  const zoneOf = zoneOption(timeZone)
  const cache = new SpanCache()

  function compute(anchor: number, zone: Zone, ms: number): Span {
    const { start, end } = boundariesAround(ms, zone.localTime(anchor), step, (local) => zone.instantOf(local))
    return cache.add({ start, end, source: 'anchored', anchor, zone })
  }

  return spanSource('anchored', (tenant, ms) => {
    const anchor = millisecondsOf(anchorOf(tenant))
    const zone = zoneOf(tenant)
    return cache.get(anchor, zone, ms) ?? compute(anchor, zone, ms)
  })
}

// A fixed anchor is copied, so that changing the caller's Date moves nothing.
function anchorOption<Tenant>(anchor: PerTenant<Tenant, Date>): (tenant: Tenant) => Date {
  if (typeof anchor === 'function') return anchor
  const copy = new Date(millisecondsOf(anchor))
  return () => copy
}

function millisecondsOf(anchor: Date): number {
  const ms = anchor instanceof Date ? anchor.getTime() : Number.NaN
  if (Number.isNaN(ms)) throw new ConfigError('anchor', `must be a valid Date, not ${show(anchor)}`)
  return ms
}
