import { systemClock } from '@meterstone/core'
import { MAX_TIMER_MS, messageOf, numberOption, show, TIMED_OUT, within } from '@meterstone/core/internal'
import type { DeliveryContext, Exporter } from './exporter.js'
import type { Item } from './item.js'
import { allUncertain, normalize } from './normalize.js'
import type { Outcome } from './outcome.js'

/** A delivery's context, less the signal that the guard supplies. */
export type GuardContext = Pick<DeliveryContext, 'timeoutMs'> &
  Partial<Pick<DeliveryContext, 'attemptStartedAt' | 'leaseOwner'>>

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
    const deadline = performance.now() + timeoutMs
    const raw = await within(timeoutMs, () =>
      exporter.deliver([...items], { timeoutMs, signal: controller.signal, attemptStartedAt, leaseOwner }),
    )
    // An exporter that blocks the thread answers before an overdue timer gets its turn.
    if (raw === TIMED_OUT || performance.now() > deadline) {
      return giveUp(`timeout: the exporter did not answer within ${timeoutMs} ms`, 'TimeoutError')
    }
    const answer = normalize(sent, raw)
    if (answer.ok) return answer.outcomes
    return giveUp(`the exporter answered for an unknown id, ${show(answer.unknownIds[0])}`)
  } catch (thrown) {
    return giveUp(`the delivery threw: ${messageOf(thrown)}`)
  }
}
