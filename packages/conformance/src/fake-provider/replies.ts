import type { Scenario } from '../exporter/scenario.js'

/** A request, as the fake provider received it. */
export interface FakeRequest {
  method: string
  /** With its query, if any. */
  path: string
  headers: Headers
  body: string
}

/** A scenario in which the provider replies, or `duplicate`, when it has every key in a request already. */
export type ReplyName = Exclude<Scenario, 'uncertain' | 'throws'> | 'duplicate'

/** Builds the reply to a request that carried these idempotency keys. */
export type Reply = (request: FakeRequest, keys: readonly string[]) => Response | Promise<Response>

export const DEFAULT_REPLIES: Readonly<Record<ReplyName, Reply>> = {
  accepted: () => new Response(null, { status: 202 }),
  accepted_with_ref: (_, [key]) => Response.json({ id: `ref_${key}` }),
  duplicate: () => Response.json({ error: 'duplicate' }, { status: 409 }),
  retry: () => Response.json({ error: 'unavailable' }, { status: 503 }),
  rate_limited: () => Response.json({ error: 'rate_limited' }, { status: 429, headers: { 'retry-after': '7' } }),
  rejected: () => Response.json({ error: 'unknown_customer' }, { status: 422 }),
  malformed: () => new Response('<html>Back soon', { headers: { 'content-type': 'application/json' } }),
  unknown_status: () => Response.json({ status: 'deferred' }, { status: 299 }),
}
