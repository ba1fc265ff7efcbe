// Stripe's limits, as its documentation and the stripe 23.4.0 package stated them on 2026-12-30.

/** https://docs.stripe.com/api/v2/billing/meter-events/create (2026-12-30): unique "within a rolling 24 hour period". */
export const IDENTIFIER_MEMORY_SECONDS = 24 * 3600

/** https://docs.stripe.com/api/v2/billing/meter-events/create (2026-12-30): 35 calendar days back, 5 minutes ahead. */
export const TIMESTAMP_WINDOW = { pastSeconds: 35 * 86_400, futureSeconds: 300 } as const

/** https://docs.stripe.com/changelog/dahlia/2026-04-22/billing-meter-event-values-validation (2026-12-30) */
export const MAX_SIGNIFICANT_DIGITS = 15

/**
 * https://docs.stripe.com/rate-limits (2026-12-30): 25 a second in a sandbox, and for most live endpoints.
 * A fifth is left for the host's own calls.
 */
export const REQUESTS_PER_SECOND = 20

/** https://docs.stripe.com/rate-limits (2026-12-30): live meter events have a limit of their own. */
export const LIVE_EVENTS_PER_SECOND = 1000

/**
 * https://docs.stripe.com/rate-limits (2026-12-30): a connected account's events count toward the basic 100 a second.
 * With `REQUESTS_PER_SECOND` for reads, this leaves a fifth for the host's own calls.
 */
export const CONNECTED_EVENTS_PER_SECOND = 60

/** https://docs.stripe.com/billing/subscriptions/usage-based/configure-grace-period (2026-12-30) */
export const GRACE_SECONDS = { default: 3600, max: 72 * 3600 } as const

/** https://docs.stripe.com/api/billing/meter-event-summary/list (2026-12-30): a summary's bounds are whole minutes. */
export const SUMMARY_STEP_MS = 60_000

/** https://docs.stripe.com/api/pagination (2026-12-30) */
export const MAX_PAGE_SIZE = 100
