import {
  type Answer,
  type DeliveryContext,
  type Exporter,
  type Item,
  type Outcome,
  uncertain,
} from '@meterstone/exporter-kit'
import type Stripe from 'stripe'
import { REQUEST_TIMEOUT_MS } from '../call/call-stripe.js'
import { IDENTIFIER_MEMORY_SECONDS, MAX_SIGNIFICANT_DIGITS, TIMESTAMP_WINDOW } from '../limits.js'
import { notSent } from './outcome.js'
import { send } from './send.js'

/**
 * The outbox delivers four batches at once and gives each 30 seconds. If all 64 items are for one customer and meter
 * they go one by one, which leaves 375 ms for each.
 */
const MAX_BATCH = 16

/** The share of the delivery timeout in which requests start, so that the last has time to finish. */
const STARTING_SHARE = 0.8

/** The share after which the batch is answered as it stands. At the timeout itself, known outcomes would be lost too. */
const ANSWERING_SHARE = 0.95

const OUT_OF_TIME = 'the delivery ran out of time'

export function createExporter(stripe: Stripe, { corrections }: { corrections: boolean }): Exporter {
  return {
    describe: () => ({
      maxBatch: MAX_BATCH,
      idempotencyHorizonSeconds: IDENTIFIER_MEMORY_SECONDS,
      timestampWindow: { ...TIMESTAMP_WINDOW },
      supports: corrections ? ['usage_window', 'event', 'correction'] : ['usage_window', 'event'],
      maxDigits: MAX_SIGNIFICANT_DIGITS,
    }),
    deliver: (items, context) => deliver(stripe, items, context),
  }
}

async function deliver(
  stripe: Stripe,
  items: readonly Item[],
  { timeoutMs, signal }: DeliveryContext,
): Promise<Answer[]> {
  const outcomes = new Map<Item, Outcome>()
  const starting = new AbortController()
  const startingMs = Math.ceil(timeoutMs * STARTING_SHARE)
  const stopStarting = (): void => starting.abort(OUT_OF_TIME)

  async function deliverOne(item: Item): Promise<void> {
    const outcome = await send(stripe, item.payload, {
      signal: starting.signal,
      timeoutMs: Math.min(REQUEST_TIMEOUT_MS, startingMs),
      onRequest: () => outcomes.set(item, uncertain(`No answer yet: ${OUT_OF_TIME}`)),
    })
    outcomes.set(item, outcome)
  }

  if (!signal.aborted) {
    await new Promise<void>((resolve, reject) => {
      const timers = [setTimeout(stopStarting, startingMs), setTimeout(finish, timeoutMs * ANSWERING_SHARE)]
      function finish(): void {
        stopStarting()
        timers.forEach(clearTimeout)
        signal.removeEventListener('abort', finish)
        resolve()
      }
      signal.addEventListener('abort', finish)
      Promise.all(items.map(deliverOne)).catch(reject).finally(finish)
    })
  }
  return items.map((item) => ({
    id: item.id,
    outcome: outcomes.get(item) ?? notSent(OUT_OF_TIME),
  }))
}
