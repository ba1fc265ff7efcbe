import { ConfigError } from '../errors.js'
import { showGiven } from '../given.js'
import { checkOptionalFunction } from '../options.js'
import type { PeriodSource, Span } from './period.js'
import { currentPlacer, type Placer, spanAtDate } from './resolve.js'

/** A period source that has been checked, and whose answers are. */
export interface Periods<Tenant> {
  source: PeriodSource<Tenant>
  current: Placer<Tenant>
  /** The period that contains `instant`, or else the current one. */
  at(tenant: Tenant, tenantKey: string, instant: Date | undefined, now: number): Span
}

export function readPeriods<Tenant>(option: string, source: PeriodSource<Tenant>): Periods<Tenant> {
  if (typeof source?.current !== 'function') {
    throw new ConfigError(option, `must be calendarMonth() or another source with current(), not ${showGiven(source)}`)
  }
  if (typeof source.name !== 'string') throw new ConfigError(`${option}.name`, 'must be a string')
  checkOptionalFunction(`${option}.containing`, source.containing)
  const current = currentPlacer(source)
  return {
    source,
    current,
    at: (tenant, tenantKey, instant, now) =>
      instant === undefined
        ? current(tenant, tenantKey, now)
        : spanAtDate(source, 'containing', tenant, tenantKey, instant),
  }
}
