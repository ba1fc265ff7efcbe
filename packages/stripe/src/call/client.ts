import { ConfigError } from '@meterstone/core'
import { isPlainObject, printable, showGiven } from '@meterstone/core/internal'
import type Stripe from 'stripe'

/** What calls are made with, in place of the host's own client. */
export interface Guarded {
  /**
   * A copy of the host's client, with its settings, connections and listeners, that survives a proxy's answers. Left to
   * itself, the SDK drops the status of a body that is not JSON, and ends the process over one such as `"ok"` or `true`.
   */
  readonly client: Stripe
  /** Signs a request as the host's client would. */
  readonly authenticate: NonNullable<Stripe.StripeConfig['authenticator']>
  /** Whether it acts for another account than its key's, as a Connect platform does. */
  readonly isConnected: boolean
}

const guardedByHost = new WeakMap<Stripe, Guarded>()

/** Refuses a client that calls could not be made with, by making the copy that they will use. */
export function checkClient(stripe: Stripe): void {
  guard(stripe)
}

export function guard(stripe: Stripe): Guarded {
  const guarded = guardedByHost.get(stripe) ?? guardedCopy(stripe)
  if (guarded === undefined) {
    const given =
      typeof stripe?.VERSION === 'string'
        ? `one from stripe ${printable(stripe.VERSION)}`
        : showGiven(stripe, { 'a string': 'If that is your key, pass new Stripe(key)' })
    throw new ConfigError('stripe', `must be a client made by new Stripe(key), from stripe 23, not ${given}`)
  }
  guardedByHost.set(stripe, guarded)
  return guarded
}

/** `withStripeContext`, new in stripe 23, hands a client's settings to its class. Here it is given a subclass. */
function guardedCopy(stripe: Stripe): Guarded | undefined {
  if (typeof stripe?.withStripeContext !== 'function' || typeof stripe.getApiField !== 'function') return undefined
  // The copy leaves out the account, and the SDK has no public way to read it.
  const stripeAccount = stripe.getApiField('stripeAccount')
  const stripeContext = stripe.getApiField('stripeContext')
  let guarded: Guarded | undefined

  class GuardedStripe extends (stripe.constructor as typeof Stripe) {
    constructor(...[key, config = {}, ...rest]: ConstructorParameters<typeof Stripe>) {
      const { httpClient, authenticator } = config
      super(key, { ...config, stripeAccount, httpClient: httpClient && guardedHttp(httpClient) }, ...rest)
      if (httpClient && authenticator) {
        guarded = { client: this, authenticate: authenticator, isConnected: Boolean(stripeAccount || stripeContext) }
      }
    }
  }

  Object.create(stripe, { constructor: { value: GuardedStripe } }).withStripeContext(stripeContext)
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
        // stripe 23.0.0 makes this the `lastResponse`, and fetch's own has no `statusCode`.
        getRawResponse: () => ({ statusCode: response.getStatusCode(), headers: response.getHeaders() }),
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
