import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import Stripe from 'stripe'
import { answerAccountCall } from './account.fixture.js'
import { createLedger, type Reply, refusal } from './ledger.fixture.js'
import { answerSubscriptionCall } from './subscription-calls.fixture.js'
import { createSubscriptions } from './subscriptions.fixture.js'

export const API_KEY = 'sk_test_fake'
const RATES = { sandbox: 25, connected: 100, live: 1000 }

/** What happens in place of the usual answer. With `lands`, the request takes effect first. */
export type Fault = { lands?: boolean } & (Reply | { status: number; raw: string } | { cut: 'reset' | 'hang' | 'drip' })

/**
 * Stripe's documented behaviour, on loopback. It does not replay by `Idempotency-Key`, so the 24-hour memory for
 * identifiers is all that stands between a repeat and a second charge.
 */
export async function startFakeStripe({ livemode = true, latencyMs = 0 } = {}) {
  const ledger = createLedger(livemode)
  const subscriptions = createSubscriptions(ledger)
  const requests: Received[] = []
  const planned = new Map<string, Fault[]>()
  const busyLanes = new Set<string>()
  const arrivals: number[] = []
  const load = { limitsBroken: 0, mostAtOnce: 0 }
  let everyRequest: ((request: Received) => Fault | undefined) | undefined

  async function answer(incoming: IncomingMessage, request: Received): Promise<Reply> {
    const key = incoming.headers.authorization?.replace('Bearer ', '')
    if (key !== API_KEY) return refusal(401, 'invalid_api_key', `We know of no ${key}.`)
    arrivals.push(performance.now())
    const isConnected = 'stripe-account' in incoming.headers || 'stripe-context' in incoming.headers
    const liveRate = isConnected ? RATES.connected : RATES.live
    if (performance.now() - (arrivals.at(-1 - (livemode ? liveRate : RATES.sandbox)) ?? -Infinity) < 1000) {
      load.limitsBroken++
      return refusal(429, 'rate_limit')
    }
    if (!request.lane) {
      const call = [incoming.method ?? '', request.url, new URLSearchParams(request.body)] as const
      const body = answerSubscriptionCall(subscriptions, ...call)
      return body ? { status: 200, body } : answerAccountCall(ledger, ...call)
    }
    if (busyLanes.has(request.lane)) {
      load.limitsBroken++
      return refusal(409, 'too_many_concurrent_requests')
    }
    busyLanes.add(request.lane)
    load.mostAtOnce = Math.max(load.mostAtOnce, busyLanes.size)
    await sleep(latencyMs)
    busyLanes.delete(request.lane)
    subscriptions.advance()
    const reply = ledger.take(JSON.parse(request.body))
    subscriptions.checkThresholds()
    return reply
  }

  const server = createServer(async (incoming, response) => {
    const request = await receive(incoming)
    requests.push(request)
    const fault = planned.get(request.identifier ?? '')?.shift() ?? everyRequest?.(request)
    if (fault?.lands) await answer(incoming, request)
    response.setHeader('request-id', `req_${requests.length}`)
    respond(response, fault ?? (await answer(incoming, request)))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo

  return {
    ...ledger,
    url: `http://127.0.0.1:${port}`,
    webhooks: subscriptions.webhooks,
    invoices: subscriptions.invoices,
    requests,
    load,
    client: (key = API_KEY, config: Stripe.StripeConfig = {}, Client = Stripe) =>
      new Client(key, { host: '127.0.0.1', port, protocol: 'http', ...config }),
    /** Meets the next requests for this identifier with these faults, in order. */
    plan: (identifier: string, ...faults: Fault[]) => void planned.set(identifier, faults),
    /** Chooses a fault, or none, for every request that has no plan. */
    intercept(choose: typeof everyRequest) {
      everyRequest = choose
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve))
      server.closeAllConnections()
      await closed
    },
  }
}

async function receive(incoming: IncomingMessage): Promise<Received> {
  const url = new URL(incoming.url ?? '', 'http://127.0.0.1')
  const body = await text(incoming)
  if (url.pathname !== '/v2/billing/meter_events') return { url, body }
  const { identifier, event_name, payload } = JSON.parse(body)
  const key = String(incoming.headers['idempotency-key'])
  return { url, body, key, identifier, lane: `${event_name} ${payload.stripe_customer_id}` }
}

function respond(response: ServerResponse, reply: Fault): void {
  if ('raw' in reply) response.writeHead(reply.status).end(reply.raw)
  else if ('body' in reply) response.writeHead(reply.status, reply.headers).end(JSON.stringify(reply.body))
  else if (reply.cut === 'reset') response.destroy()
  else if (reply.cut === 'drip') {
    const drip = setInterval(() => response.write(' '), 20)
    response.on('close', () => clearInterval(drip))
  }
}
