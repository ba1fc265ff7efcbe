import { systemClock } from '@meterstone/core'
import { TIMED_OUT, within } from '@meterstone/core/internal'
import type { Exporter, Item } from '@meterstone/exporter-kit'
import { fail } from './finding.js'

/** An adapter that is waiting for a lost reply learns of the timeout from its signal, and needs a moment to answer. */
const GRACE_MS = 500
/** A repeat is dated this much later, so that rounding to the minute or the hour does not hide it on the wire. */
const REPEAT_LATER_MS = 61 * 60_000

/** What one call of `deliver` came to, before anything has tidied it. */
export type Attempt = { raw: unknown } | { thrown: unknown }

/** Calls `deliver` without the guard. Only a hang fails here; every part of the context varies with the attempt. */
export async function attempt(exporter: Exporter, items: readonly Item[], ms: number, when: string): Promise<Attempt> {
  const attempts = items[0]?.attempts ?? 0
  const timeoutMs = ms + attempts
  const controller = new AbortController()
  const timer = setTimeout(() => controller.abort(new DOMException('timed out', 'TimeoutError')), timeoutMs)
  const context = {
    timeoutMs,
    signal: controller.signal,
    attemptStartedAt: new Date(systemClock().now().getTime() + (attempts > 0 ? REPEAT_LATER_MS : 0)),
    leaseOwner: `conformance-${attempts}`,
  }

  const copies = items.map((item) => ({ ...item }))
  const result = await within(timeoutMs + GRACE_MS, () => exporter.deliver(copies, context)).then(
    (raw) => (raw === TIMED_OUT ? TIMED_OUT : { raw }),
    (thrown: unknown) => ({ thrown }),
  )
  clearTimeout(timer)
  if (result !== TIMED_OUT) return result
  fail({
    when,
    did: `hung: it had not answered ${GRACE_MS} ms after its timeout of ${timeoutMs} ms`,
    should: 'answered in time, or as soon as context.signal aborted',
    cost: 'a worker would wait out every such timeout, and the whole batch would be left in doubt',
  })
}
