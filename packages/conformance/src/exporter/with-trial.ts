import { callHarness } from './call-harness.js'
import type { ExporterHarness, ExporterSetup, Settings } from './harness.js'
import { createTrial, type Trial } from './trial.js'

/** Sets up, runs one area and tears down. Resolves to all that was thrown on the way, in order. */
export async function withTrial(
  harness: ExporterHarness,
  settings: Settings,
  area: (trial: Trial) => Promise<unknown>,
): Promise<unknown[]> {
  const problems: unknown[] = []
  const note = (problem: unknown): undefined => void problems.push(problem)
  const tearDown = (setup: ExporterSetup | undefined): Promise<unknown> =>
    callHarness('teardown', settings.harnessTimeoutMs, () => setup?.teardown?.())

  const starting = Promise.resolve().then(() => harness.setup())
  let setup: ExporterSetup
  try {
    setup = await callHarness('setup', settings.harnessTimeoutMs, () => starting)
  } catch (problem) {
    // A setup that finishes late still has a server to close. The area has failed already, whatever comes of that.
    starting.then(tearDown).catch(() => {})
    return [problem]
  }

  if (typeof setup?.exporter?.deliver === 'function') await area(createTrial(harness, setup, settings)).catch(note)
  else note(new Error("The harness's setup() must return { exporter }, an object with describe() and deliver()."))
  await tearDown(setup).catch(note)
  return problems
}
