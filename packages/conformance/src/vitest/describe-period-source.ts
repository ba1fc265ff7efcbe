import { describe, test } from 'vitest'
import { checkPeriodSource, type PeriodSourceArea, type PeriodSourceHarness } from '../period-source/index.js'
import type { Report } from '../report.js'
import { conclude, NO_TIMEOUT } from './conclude.js'

const TITLES: Record<PeriodSourceArea, string> = {
  valid: 'every period is valid',
  pure: 'the same question gets the same answer',
  tiling: 'periods leave no gap or overlap',
  containing: 'containing agrees with current',
}

/**
 * Declares one test for each area of the period-source suite.
 *
 * @example
 * describePeriodSource('calendar months', { source: calendarMonth(), tenants: ['acme'] })
 */
export function describePeriodSource<Tenant>(name: string, harness: PeriodSourceHarness<Tenant>): void {
  describe(name, () => {
    let report: Promise<Report> | undefined
    for (const [area, title] of Object.entries(TITLES)) {
      test(`${area}: ${title}`, NO_TIMEOUT, async () => {
        report ??= checkPeriodSource(harness)
        for (const result of (await report).areas) if (result.name === area) conclude(result)
      })
    }
  })
}
