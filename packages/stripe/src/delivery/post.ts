import { json } from 'node:stream/consumers'
import type Stripe from 'stripe'
import type { MeterEvent } from './meter-event.js'

/** An answer that the SDK did not throw for. That does not make it a success. */
export interface Response {
  /** Missing from a streamed answer under the SDK's `fetch` client, where it is below 400. */
  statusCode?: number | undefined
  requestId?: string | undefined
  headers?: Record<string, string>
  body: Partial<Stripe.V2.Billing.MeterEvent> | null
}

type Streamed = AsyncIterable<Uint8Array> & Pick<Response, 'statusCode' | 'requestId'>

/** Uses v2, where a duplicate has a documented code and a failed request is run again rather than replayed. */
export async function post(stripe: Stripe, event: MeterEvent, options: Stripe.RequestOptions): Promise<Response> {
  const response = (await stripe.v2.billing.meterEvents.create(event, {
    ...options,
    idempotencyKey: event.identifier,
    maxNetworkRetries: 0,
    // Left to parse a 200 such as `"ok"` or `true`, the SDK never settles and ends the process.
    streaming: true,
  })) as Stripe.Response<object> | Streamed
  // It parses every status from 400 up, and resolves those whose JSON has no `error`.
  if (!(Symbol.asyncIterator in response)) return { ...response.lastResponse, body: null }
  const { statusCode, requestId } = response
  return { statusCode, requestId, body: (await json(response).catch(() => null)) as Response['body'] }
}
