import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { checkOptionalFunction, checkOptions } from '@meterstone/core/internal'
import type { Item } from '@meterstone/exporter-kit'
import type { SentRequest } from '../exporter/harness.js'
import type { Scenario } from '../exporter/scenario.js'
import { createLedger, type Ledger } from './ledger.js'
import { DEFAULT_REPLIES, type FakeRequest, type Reply, type ReplyName } from './replies.js'

export interface FakeProviderOptions {
  /** Finds a request's idempotency keys, one for each item in it. By default, its `Idempotency-Key` header. */
  keys?(request: FakeRequest): readonly string[]
  /** The real provider's replies, in place of the fake's own. */
  replies?: Partial<Record<ReplyName, Reply>>
}

/** A provider on loopback that charges each key once. Spread it into what a harness's `setup` returns. */
export interface FakeProvider extends Omit<Ledger, 'receive'> {
  /** It answers on every path below this. */
  url: string
  /** Drops its connections and stops. Rejects if `keys` or a reply ever threw. */
  close(): Promise<void>
  script(item: Item, scenario: Scenario): void
  sent(item: Item): SentRequest[]
  teardown(): Promise<void>
}

/**
 * Starts a scriptable HTTP provider on a free loopback port.
 *
 * @example
 * const fake = await startFakeProvider()
 * fake.plan('ms_1', 'rate_limited')
 * const { status } = await fetch(fake.url, { method: 'POST', headers: { 'idempotency-key': 'ms_1' } }) // 429
 * await fake.close()
 */
export async function startFakeProvider(options: FakeProviderOptions = {}): Promise<FakeProvider> {
  checkOptions('options', options, ['keys', 'replies'])
  const { keys: keysOf = keyInHeader, replies = {} } = options
  checkOptionalFunction('keys', keysOf)
  checkOptions('replies', replies, Object.keys(DEFAULT_REPLIES))
  for (const [name, reply] of Object.entries(replies)) checkOptionalFunction(`replies.${name}`, reply)

  const { receive, ...ledger } = createLedger()
  const faults: unknown[] = []

  async function serve(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const request = await readRequest(incoming)
    const keys = keysOf(request)
    const name = receive(keys, request.body)
    if (name === 'uncertain') return void incoming.socket.destroy()
    if (name === 'throws') return void incoming.socket.end('This is not HTTP.\r\n\r\n')
    const response = await (replies[name] ?? DEFAULT_REPLIES[name])(request, keys)
    const body = Buffer.from(await response.arrayBuffer())
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(body)
  }

  const server = createServer((incoming, outgoing) => {
    serve(incoming, outgoing).catch((fault: unknown) => {
      // A client that hangs up in mid-request is within its rights.
      if (incoming.complete) faults.push(fault)
      outgoing.destroy()
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  async function close(): Promise<void> {
    await new Promise((resolve) => server.close(resolve).closeAllConnections())
    if (faults.length > 0) throw faults[0]
  }

  return {
    ...ledger,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close,
    script: (item, scenario) => ledger.plan(item.payload.identifier, scenario),
    sent: (item) => ledger.requestsFor(item.payload.identifier),
    teardown: close,
  }
}

async function readRequest(incoming: IncomingMessage): Promise<FakeRequest> {
  const { method = 'GET', url: path = '/', headers } = incoming
  return { method, path, headers: new Headers(headers as Record<string, string>), body: await text(incoming) }
}

function keyInHeader({ headers }: FakeRequest): string[] {
  const key = headers.get('idempotency-key')
  return key === null ? [] : [key]
}
