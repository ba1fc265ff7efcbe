/** What one try did with one item. `accepted` and `rejected` are final; the other two send the same bytes again. */
export type Outcome =
  | { readonly status: 'accepted'; readonly ref?: string }
  | { readonly status: 'retry'; readonly afterSeconds: number | null; readonly detail?: string }
  | { readonly status: 'uncertain'; readonly detail?: string }
  | { readonly status: 'rejected'; readonly reason: string }

/**
 * The provider has the item, now or from an earlier try. `ref` is the provider's own reference.
 *
 * @example
 * accepted('evt_1') // { status: 'accepted', ref: 'evt_1' }
 */
export function accepted(ref?: string): Outcome {
  return ref === undefined ? { status: 'accepted' } : { status: 'accepted', ref }
}

/**
 * Not now: the same bytes go again, no sooner than `afterSeconds` if the provider named a delay.
 *
 * @example
 * retry(30, 'rate limited') // { status: 'retry', afterSeconds: 30, detail: 'rate limited' }
 */
export function retry(afterSeconds: number | null = null, detail?: string): Outcome {
  return detail === undefined ? { status: 'retry', afterSeconds } : { status: 'retry', afterSeconds, detail }
}

/**
 * The item may or may not have landed.
 *
 * @example
 * uncertain('the connection closed') // { status: 'uncertain', detail: 'the connection closed' }
 */
export function uncertain(detail?: string): Outcome {
  return detail === undefined ? { status: 'uncertain' } : { status: 'uncertain', detail }
}

/**
 * The provider will never take this item, and a person must look at it. Never the answer to a rate limit,
 * bad credentials or a reply that could not be read.
 *
 * @example
 * rejected('unknown_customer') // { status: 'rejected', reason: 'unknown_customer' }
 */
export function rejected(reason: string): Outcome {
  return { status: 'rejected', reason }
}
