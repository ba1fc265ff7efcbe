import { describe, test } from 'vitest'
import { assertArea } from '../exporter/assertions.js'
import { EXPORTER_AREAS } from '../exporter/check-exporter.js'
import type { ExporterHarness } from '../exporter/harness.js'
import { NO_TIMEOUT } from './conclude.js'

/**
 * Declares one test for each area. An unsupported area is skipped with a warning, or fails under `requireScriptable`.
 *
 * @example
 * describeExporter('the journal', { setup: () => ({ exporter: createJournal() }) })
 */
export function describeExporter(name: string, harness: ExporterHarness): void {
  describe(name, () => {
    for (const area of EXPORTER_AREAS) {
      test(area, NO_TIMEOUT, async (context) => {
        const { status, message } = await assertArea(harness, area)
        if (status === 'unsupported') context.skip(message)
      })
    }
  })
}
