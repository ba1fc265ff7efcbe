import { ConformanceError } from '../conformance-error.js'
import type { AreaResult } from '../report.js'

/** The suites bound each of their own waits, and say more about a hang than the runner's timeout could. */
export const NO_TIMEOUT = { timeout: 0 }

/** Fails the running test unless its area passed. */
export function conclude({ name, status, message }: AreaResult): void {
  if (status !== 'passed') throw new ConformanceError(name, message ?? status)
}
