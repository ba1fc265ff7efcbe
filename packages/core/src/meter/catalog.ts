import { ConfigError, InvalidUsageError } from '../errors.js'
import { checkOptionalFunction } from '../options.js'
import type { PeriodSource, Span } from '../period/period.js'
import { currentPlacer, type Placer, spanAtDate } from '../period/resolve.js'
import { calendarMonth } from '../period/utc.js'
import { show, showKind } from '../text.js'
import { type Feature, readFeatures } from './features.js'
import { checkKey, tenantText } from './input/key.js'
import type { MeterOptions } from './options.js'

/** Turns a call's tenant, feature name and instant into the parts of a counter's key. */
export interface Catalog<Tenant> {
  featureCount: number
  feature(name: string): Feature<Tenant>
  keyOf(tenant: Tenant): string
  /** For `track`, which checks a key only when it opens a cell for it. */
  uncheckedKeyOf(tenant: Tenant): string
  current: Placer<Tenant>
  /** The period that contains `instant`, or the current one. */
  spanAt(tenant: Tenant, tenantKey: string, instant: Date | undefined): Span
}

export function createCatalog<Tenant>(options: MeterOptions<Tenant, string>, nowMs: () => number): Catalog<Tenant> {
  const { tenantKey, periodSource = calendarMonth() } = options
  const features = readFeatures(options.features)
  checkOptionalFunction('tenantKey', tenantKey)
  checkSource(periodSource)

  const current = currentPlacer(periodSource)
  const uncheckedKeyOf = tenantKey ? (tenant: Tenant) => tenantText(tenantKey(checkPresent(tenant))) : tenantText
  // Calls tend to repeat a feature, and the look-up is a twentieth of `track`.
  let latest = features.values().next().value as Feature<Tenant>
  return {
    featureCount: features.size,
    feature(name) {
      if (name !== latest.name) latest = features.get(name) ?? refuseFeature(name, features)
      return latest
    },
    keyOf: (tenant) => checkKey('tenant', uncheckedKeyOf(tenant)),
    uncheckedKeyOf,
    current,
    spanAt: (tenant, key, instant) =>
      instant === undefined
        ? current(tenant, key, nowMs())
        : spanAtDate(periodSource, 'containing', tenant, key, instant),
  }
}

function checkSource<Tenant>(source: PeriodSource<Tenant>): void {
  if (typeof source?.current !== 'function') {
    throw new ConfigError(
      'periodSource',
      `must have a current() function, as calendarMonth() has, not be ${showKind(source)}`,
    )
  }
  if (typeof source.name !== 'string') throw new ConfigError('periodSource.name', 'must be a string')
  checkOptionalFunction('periodSource.containing', source.containing)
}

function checkPresent<Tenant>(tenant: Tenant): Tenant {
  if (tenant === null || tenant === undefined) throw new InvalidUsageError('tenant', `is ${tenant}`)
  return tenant
}

function refuseFeature(name: unknown, features: Map<string, unknown>): never {
  throw new InvalidUsageError('feature', `${show(name)} is unknown. The meter has ${[...features.keys()].join(', ')}`)
}
