import type { Description } from './description.js'
import type { Item } from './item.js'
import type { Outcome } from './outcome.js'

/** Hands usage to whoever bills for it. Storage, timing and repeats belong to the caller: one `deliver` is one try. */
export interface Exporter {
  /** The provider's limits. The same on every call. */
  describe(): Description
  /** Sends each item once, with `payload.identifier` as the idempotency key, and answers for each by its `id`. */
  deliver(items: readonly Item[], context: DeliveryContext): Promise<Answer[]>
}

/** What became of one item. */
export interface Answer {
  id: string
  outcome: Outcome
}

/** The circumstances of one try. None of it may reach the provider, since it differs between tries. */
export interface DeliveryContext {
  timeoutMs: number
  /** Aborts at the timeout. Start no request after that. */
  signal: AbortSignal
  /** For logs only. */
  attemptStartedAt: Date
  /** The worker that holds the items. */
  leaseOwner: string
}
