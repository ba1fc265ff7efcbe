import { ConfigError } from '@meterstone/core'
import { isPlainObject, showKind } from '@meterstone/core/internal'
import type Stripe from 'stripe'

const guardedByHost = new WeakMap<Stripe, Stripe>()

export function checkClient(stripe: Stripe): void {
  if (typeof stripe?.v2?.billing?.meterEvents?.create === 'function' && stripe._authenticator) return
  const wanted = 'a client made by new Stripe(key), from version 23.4 or later'
  throw new ConfigError('stripe', `must be ${wanted}, not ${showKind(stripe)}`)
}

/**
 * A copy of the host's client, with its settings, connections and listeners, that survives a proxy's answers. Left to
 * itself, the SDK drops the status of a body that is not JSON, and ends the process over one such as `"ok"` or `true`.
 */
export function guardedClient(stripe: Stripe): Stripe {
  let guarded = guardedByHost.get(stripe)
  if (guarded === undefined) {
    guarded = stripe.withStripeContext(undefined)
    // The SDK's copy leaves out some settings, `stripeAccount` among them.
    guarded._api = { ...stripe._api, httpClient: guardedHttp(stripe.getApiField('httpClient')) }
    guardedByHost.set(stripe, guarded)
  }
  return guarded
}

function guardedHttp(http: Stripe.HttpClient): Stripe.HttpClient {
  return {
    getClientName: () => http.getClientName(),
    async makeRequest(...request) {
      const response = await http.makeRequest(...request)
      return {
        getStatusCode: () => response.getStatusCode(),
        getHeaders: () => response.getHeaders(),
        getRawResponse: () => response.getRawResponse(),
        toStream: (onEnd) => response.toStream(onEnd),
        dispose: () => response.dispose?.(),
        toJSON: () => bodyOf(response),
      }
    },
  }
}

/** Puts any other body in the shape of Stripe's errors, which the SDK throws with their status and headers. */
async function bodyOf(response: Stripe.HttpClientResponse): Promise<object> {
  const body: unknown = await response.toJSON().catch(() => undefined)
  if (isPlainObject(body) && (response.getStatusCode() < 400 ? !body.error : isPlainObject(body.error))) return body
  return { error: { message: "An answer that is cut short, or is not Stripe's" } }
}
