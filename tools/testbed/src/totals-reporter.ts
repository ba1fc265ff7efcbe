import { appendFileSync } from 'node:fs'
import type { Reporter, TestModule } from 'vitest/node'

/** Names each suite that was skipped, and appends `passed failed skipped` to the file in `TEST_TOTALS`, if that is set. */
export default class TotalsReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[], unhandledErrors: readonly unknown[]): void {
    const totals = { passed: 0, failed: unhandledErrors.length, skipped: 0, pending: 0 }
    const skipped = new Set<string>()
    for (const module of modules) {
      // A file that fails to load has no tests to fail.
      totals.failed += module.errors().length
      for (const test of module.children.allTests()) {
        const { state } = test.result()
        totals[state]++
        const name = test.parent.type === 'suite' ? test.parent.fullName : test.name
        if (state === 'skipped') skipped.add(`  ${module.relativeModuleId}: ${name}`)
      }
    }
    if (skipped.size > 0)
      console.log(['Skipped (see docs/contributing.md for what each needs):', ...skipped].join('\n'))
    const file = process.env.TEST_TOTALS
    if (file) appendFileSync(file, `${totals.passed} ${totals.failed + totals.pending} ${totals.skipped}\n`)
  }
}
