import { callHarness } from './call-harness.js'

/** Sets up, runs one area and tears down. Resolves to all that was thrown on the way, in order. */
export async function withSetup<Setup extends { teardown?(): unknown }>(
  harness: { setup(): Setup | Promise<Setup> },
  harnessTimeoutMs: number,
  area: (setup: Setup) => Promise<unknown>,
): Promise<unknown[]> {
  const problems: unknown[] = []
  const note = (problem: unknown): void => void problems.push(problem)
  const tearDown = (setup: Setup | undefined): Promise<unknown> =>
    callHarness('teardown', harnessTimeoutMs, () => setup?.teardown?.())

  const starting = Promise.resolve().then(() => harness.setup())
  let setup: Setup
  try {
    setup = await callHarness('setup', harnessTimeoutMs, () => starting)
  } catch (problem) {
    // A setup that finishes late still has something to close. The area has failed already, whatever comes of that.
    starting.then(tearDown).catch(() => {})
    return [problem]
  }

  await area(setup).catch(note)
  await tearDown(setup).catch(note)
  return problems
}
