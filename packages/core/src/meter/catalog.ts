import { aggregationOption } from '../counting/aggregation.js'
import { ConfigError, InvalidUsageError } from '../errors.js'
import { checkOptionalFunction } from '../options.js'
import type { Span } from '../period/period.js'
import { readPeriods } from '../period/periods.js'
import type { Placer } from '../period/resolve.js'
import { calendarMonth } from '../period/utc.js'
import { show } from '../text.js'
import { type Feature, readFeatures } from './features/features.js'
import { checkKey, tenantText } from './input/key.js'
import type { Settings } from './options.js'
import type { Place } from './place.js'

/** Turns a call's tenant, feature name and instant into the parts of a counter's key. */
export interface Catalog<Tenant> {
  names: readonly string[]
  feature(name: string): Feature<Tenant>
  /**
   * If `error` is a store's refusal of a feature's aggregation, returns that feature's name. Every later call for it
   * throws that error.
   */
  noteRefusal(error: unknown): string | undefined
  /** False once its aggregation has been refused. */
  isUsable(name: string): boolean
  keyOf(tenant: Tenant): string
  /** For `track`, which checks a key only when it opens a cell for it. */
  uncheckedKeyOf(tenant: Tenant): string
  current: Placer<Tenant>
  /** The period that contains `instant`, or the current one. */
  spanAt(tenant: Tenant, tenantKey: string, instant: Date | undefined): Span
  /** Where usage at `instant` goes, or usage now. */
  place(feature: Feature<Tenant>, tenant: Tenant, tenantKey: string, instant?: Date, now?: number): Place
}

export function createCatalog<Tenant>(options: Settings<Tenant>, nowMs: () => number): Catalog<Tenant> {
  const { tenantKey, periodSource = calendarMonth() } = options
  const periods = readPeriods('periodSource', periodSource)
  const features = readFeatures(options.features, periods)
  checkOptionalFunction('tenantKey', tenantKey)

  const names = [...features.keys()]
  const refusals = new Map<string, ConfigError>()
  const uncheckedKeyOf = tenantKey ? (tenant: Tenant) => tenantText(tenantKey(checkPresent(tenant))) : tenantText
  // Calls tend to repeat a feature, and the look-up is a twentieth of `track`.
  let latest: Feature<Tenant> | undefined

  function refuse(name: string): never {
    const problem = `${show(name)} is unknown. The meter has ${names.join(', ')}`
    throw refusals.get(name) ?? new InvalidUsageError('feature', problem)
  }

  return {
    names,
    feature(name) {
      if (latest === undefined || name !== latest.name) latest = features.get(name) ?? refuse(name)
      return latest
    },
    noteRefusal(error) {
      if (!(error instanceof ConfigError)) return undefined
      const name = names.find((known) => error.option === aggregationOption(known))
      if (name === undefined) return undefined
      refusals.set(name, error)
      features.delete(name)
      latest = undefined
      return name
    },
    isUsable: (name) => features.has(name),
    keyOf: (tenant) => checkKey('tenant', uncheckedKeyOf(tenant)),
    uncheckedKeyOf,
    current: periods.current,
    spanAt: (tenant, key, instant) => periods.at(tenant, key, instant, nowMs()),
    place(feature, tenant, key, instant, now = nowMs()) {
      const span = periods.at(tenant, key, instant, now)
      const limitSpans = feature.limits.map((limit) => limit.periods?.at(tenant, key, instant, now) ?? span)
      return { feature, tenantKey: key, at: instant?.getTime() ?? now, span, limitSpans }
    },
  }
}

function checkPresent<Tenant>(tenant: Tenant): Tenant {
  if (tenant === null || tenant === undefined) throw new InvalidUsageError('tenant', `is ${tenant}`)
  return tenant
}
