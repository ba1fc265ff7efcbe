import { ConfigError, type PeriodSource, systemClock } from '@meterstone/core'
import { checkOptions, messageOf, show, showKind } from '@meterstone/core/internal'
import type { AreaResult, Report } from '../report.js'
import { containing, pure, tiling, valid } from './areas.js'
import type { Survey } from './walk.js'

const AREAS = { valid, pure, tiling, containing }

/** On each side of now, which takes in a leap day and several clock changes. */
const DEFAULT_YEARS = 2
/** Every day of the stretch is tried, so it has a bound. */
const MAX_YEARS = 200

export type PeriodSourceArea = keyof typeof AREAS

/** A period source, and what to try it on. */
export interface PeriodSourceHarness<Tenant> {
  source: PeriodSource<Tenant>
  /** Tenants that differ in whatever the source reads from them. */
  tenants: readonly Tenant[]
  /** By default, 1 January two years back. */
  from?: Date
  /** By default, the end of the year after next. */
  to?: Date
}

/**
 * Walks a source through time for each tenant, and checks that its answers are valid and pure, that its periods leave
 * no gap or overlap, and that `containing` agrees with `current`. It rejects only for a bad option.
 *
 * @example
 * const { ok, areas } = await checkPeriodSource({ source: calendarMonth(), tenants: ['acme'] })
 */
export async function checkPeriodSource<Tenant>(
  harness: PeriodSourceHarness<Tenant>,
): Promise<Report<PeriodSourceArea>> {
  const survey = surveyOf(harness)
  const areas = (Object.keys(AREAS) as PeriodSourceArea[]).map((name): AreaResult<PeriodSourceArea> => {
    try {
      AREAS[name](survey)
      return { name, status: 'passed' }
    } catch (problem) {
      return { name, status: 'failed', message: messageOf(problem) }
    }
  })
  return { ok: areas.every(({ status }) => status === 'passed'), areas }
}

function surveyOf<Tenant>(harness: PeriodSourceHarness<Tenant>): Survey<Tenant> {
  checkOptions('options', harness, ['source', 'tenants', 'from', 'to'])
  const { source, tenants } = harness
  if (typeof source?.current !== 'function') {
    throw new ConfigError('source', `must be a period source, with a current() method, not ${showKind(source)}`)
  }
  if (!Array.isArray(tenants) || tenants.length === 0) {
    throw new ConfigError('tenants', 'must be a list of at least one tenant')
  }
  const year = systemClock().now().getUTCFullYear()
  const from = dateOption('from', harness.from, year - DEFAULT_YEARS)
  const to = dateOption('to', harness.to, year + DEFAULT_YEARS + 1)
  if (to <= from || to.getUTCFullYear() - from.getUTCFullYear() > MAX_YEARS) {
    throw new ConfigError('to', `must be after ${show(from)}, by at most ${MAX_YEARS} years, not ${show(to)}`)
  }
  return { source, tenants, from, to }
}

function dateOption(name: string, date: Date | undefined, defaultYear: number): Date {
  if (date === undefined) return new Date(Date.UTC(defaultYear, 0))
  if (date instanceof Date && !Number.isNaN(date.getTime())) return date
  throw new ConfigError(name, `must be a valid Date, not ${show(date)}`)
}
