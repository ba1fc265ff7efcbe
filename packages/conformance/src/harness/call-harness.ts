import { messageOf, TIMED_OUT, within } from '@meterstone/core/internal'
import { redact } from '@meterstone/exporter-kit'

/** Runs one of the harness's functions, so that its hang or its throw is not blamed on what is under test. */
export async function callHarness<T>(name: string, timeoutMs: number, call: () => T): Promise<Awaited<T>> {
  const result = await within(timeoutMs, call).catch((cause: unknown) => {
    throw new Error(`The harness's ${name}() threw: ${redact(messageOf(cause))}.`, { cause })
  })
  if (result !== TIMED_OUT) return result
  throw new Error(`The harness's ${name}() did not finish in ${timeoutMs} ms. If it is slow, raise harnessTimeoutMs.`)
}
