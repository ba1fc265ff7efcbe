import { systemClock } from '@meterstone/core'
import type Stripe from 'stripe'
import { listAll } from './call/list-all.js'
import { MAX_PAGE_SIZE } from './limits.js'

/** Long enough for a run of `reconcile` to list the meters once, and short enough to notice a new one. */
const FRESH_MS = 10_000

/** Every meter of the account, archived ones too. */
export function listMeters(stripe: Stripe): Promise<Stripe.Billing.Meter[]> {
  return listAll(stripe, "Stripe's meters", (client, options) =>
    client.billing.meters.list({ limit: MAX_PAGE_SIZE }, options),
  )
}

/** `listMeters`, with one answer shared by the callers of the next few seconds. A failure is not kept. */
export function recentMeters(stripe: Stripe): () => Promise<Stripe.Billing.Meter[]> {
  const clock = systemClock()
  let recent: { meters: Promise<Stripe.Billing.Meter[]>; atMs: number } | undefined
  return () => {
    if (recent === undefined || clock.monotonicMs() - recent.atMs > FRESH_MS) {
      recent = { meters: listMeters(stripe), atMs: clock.monotonicMs() }
      recent.meters.catch(() => {
        recent = undefined
      })
    }
    return recent.meters
  }
}
