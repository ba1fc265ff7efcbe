import { MeterstoneError } from '@meterstone/core'
import type Stripe from 'stripe'
import { callStripe, REQUEST_TIMEOUT_MS } from './call-stripe.js'
import { trafficOf } from './traffic.js'

/** The most that the SDK gathers from one list. No account has this many meters, and no period this many summaries. */
const MAX_ENTRIES = 10_000

/** Reads every page of a list. Its error has no `cause`, since the SDK's may quote the API key. */
export async function listAll<Entry>(
  stripe: Stripe,
  what: string,
  list: (client: Stripe, options: Stripe.RequestOptions) => Stripe.ApiListPromise<Entry>,
  signal?: AbortSignal,
): Promise<Entry[]> {
  const limits = { rate: trafficOf(stripe).rate, signal, timeoutMs: REQUEST_TIMEOUT_MS }
  const reply = await callStripe(stripe, limits, (client, options) =>
    list(client, options).autoPagingToArray({ limit: MAX_ENTRIES }),
  )
  if ('value' in reply && reply.value.length < MAX_ENTRIES) return reply.value
  const problem = 'failure' in reply ? reply.failure.detail : `The list has ${MAX_ENTRIES} entries or more.`
  throw new MeterstoneError('stripe_read_failed', `Could not list ${what}. ${problem}`)
}
