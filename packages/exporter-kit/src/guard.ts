import { systemClock } from '@meterstone/core'
import { MAX_TIMER_MS, messageOf, numberOption, show } from '@meterstone/core/internal'
import type { DeliveryContext, Exporter } from './exporter.js'
import type { Item } from './item.js'
import { allUncertain, normalize } from './normalize.js'
import type { Outcome } from './outcome.js'

/** A delivery's context, less the signal that the guard supplies. */
export type GuardContext = Pick<DeliveryContext, 'timeoutMs'> &
  Partial<Pick<DeliveryContext, 'attemptStartedAt' | 'leaseOwner'>>

const TIMED_OUT = Symbol('timed out')

/**
 * Makes one try, and resolves to an outcome for every item whatever the adapter does. A throw, an id that was
 * never sent, or silence past the timeout makes every item `uncertain`, with the cause in `detail`.
 *
 * @example
 * const outcomes = await deliverGuarded(createJournal(), [createItem({ id: 'a' })], { timeoutMs: 5000 })
 * outcomes.get('a') // { status: 'accepted' }
 */
export async function deliverGuarded(
  exporter: Pick<Exporter, 'deliver'>,
  items: readonly Item[],
  context: GuardContext,
): Promise<Map<string, Outcome>> {
  // Taken first, because an adapter can change the items that it is handed.
  const sent = items.map(({ id }) => ({ id }))
  const controller = new AbortController()
  const giveUp = (cause: string, name = 'AbortError'): Map<string, Outcome> => {
    // Requests that are still under way have nobody left to answer to.
    controller.abort(new DOMException('the delivery was given up', name))
    return allUncertain(sent, cause)
  }

  try {
    const timeoutMs = numberOption('timeoutMs', Math.min(context.timeoutMs, MAX_TIMER_MS))
    const { attemptStartedAt = systemClock().now(), leaseOwner = 'unleased' } = context
    const raw = await within(timeoutMs, () =>
      exporter.deliver([...items], { timeoutMs, signal: controller.signal, attemptStartedAt, leaseOwner }),
    )
    if (raw === TIMED_OUT) return giveUp(`timeout: the exporter did not answer within ${timeoutMs} ms`, 'TimeoutError')
    const answer = normalize(sent, raw)
    if (answer.ok) return answer.outcomes
    return giveUp(`the exporter answered for an unknown id, ${show(answer.unknownIds[0])}`)
  } catch (thrown) {
    return giveUp(`the delivery threw: ${messageOf(thrown)}`)
  }
}

async function within(timeoutMs: number, work: () => unknown): Promise<unknown> {
  const deadline = performance.now() + timeoutMs
  let timer: ReturnType<typeof setTimeout> | undefined
  const timeout = new Promise((resolve) => {
    timer = setTimeout(resolve, Math.ceil(timeoutMs), TIMED_OUT)
  })
  try {
    const result = await Promise.race([work(), timeout])
    // Work that blocks the thread finishes before an overdue timer gets its turn.
    return performance.now() > deadline ? TIMED_OUT : result
  } finally {
    clearTimeout(timer)
  }
}
