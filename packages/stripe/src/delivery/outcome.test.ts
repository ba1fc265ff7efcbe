import { createItem } from '@meterstone/exporter-kit'
import Stripe from 'stripe'
import { describe, expect, test } from 'vitest'
import { deliver, itemOf, startBilling } from '../billing.fixture.js'
import { refusal } from '../fake/ledger.fixture.js'
import { API_KEY, type Fault } from '../fake/server.fixture.js'
import { createExporter } from './exporter.js'

const RESET: Fault = { cut: 'reset', lands: true }

async function deliverAgainst(faults: Fault[], config?: Stripe.StripeConfig) {
  const { fake } = await startBilling()
  const item = itemOf()
  fake.plan(item.payload.identifier, ...faults)
  const [outcome] = await deliver(createExporter(fake.client(API_KEY, config), { corrections: false }), [item])
  return { fake, item, outcome }
}

describe.each([
  ['node', {}],
  ['fetch', { httpClient: Stripe.createFetchHttpClient() }],
])('on the %s client', (_, config) => {
  test('an event is sent as it was staged, under its identifier', async () => {
    const { fake, item, outcome } = await deliverAgainst([], config)
    expect(outcome).toEqual({ status: 'accepted', ref: 'req_1' })
    expect(fake.requests.map(({ key, body }) => [key, JSON.parse(body)])).toEqual([
      [item.payload.identifier, item.payload],
    ])
    expect(fake.billed('cus_acme')).toBe('5')
  })

  test.each<[string, string, Fault]>([
    ['a duplicate', 'accepted', refusal(400, 'duplicate_meter_event')],
    ['a rate limit', 'retry', refusal(429, 'rate_limit')],
    ['a rate limit given as a 400', 'retry', refusal(400, 'rate_limit')],
    ['a concurrency clash', 'retry', refusal(409, 'too_many_concurrent_requests')],
    ['a key without permission', 'retry', refusal(403, 'forbidden')],
    ['a timestamp that is early', 'retry', refusal(400, 'timestamp_in_future')],
    ['a 500, whatever its code', 'retry', refusal(500, 'no_meter')],
    ['a 503 without an error', 'retry', { status: 503, body: { message: 'down' } }],
    ['an archived meter', 'rejected', refusal(400, 'archived_meter')],
    ['a missing meter', 'rejected', refusal(400, 'no_meter')],
    ['an invalid value', 'rejected', refusal(400, 'payload_invalid_value')],
    ['a 400 with an unknown code', 'uncertain', refusal(400, 'something_new')],
    ['a 400 without an error', 'uncertain', { status: 400, body: {} }],
    ['an unknown status', 'uncertain', refusal(418, 'no_meter')],
    ['an HTML 502', 'retry', { status: 502, raw: '<h1>Bad gateway</h1>' }],
    ['an empty 429', 'retry', { status: 429, raw: '' }],
    ['a 503 that is a string', 'retry', { status: 503, body: 'Service Unavailable' }],
    ['a 503 whose error is a boolean', 'retry', { status: 503, body: { error: true } }],
    ['a 400 that is a number', 'uncertain', { status: 400, body: 400 }],
    ['an HTML 200', 'uncertain', { status: 200, raw: '<h1>Sign in</h1>' }],
    ['an empty 200', 'uncertain', { status: 200, raw: '' }],
    ['a 200 that is another object', 'uncertain', { status: 200, body: { ok: true } }],
    ['a 200 that is a string', 'uncertain', { status: 200, body: 'ok' }],
    ['a 200 that is null', 'uncertain', { status: 200, body: null }],
    ['another event', 'uncertain', { status: 200, body: { object: 'v2.billing.meter_event', identifier: 'other' } }],
  ])('%s is %s, after one request', async (_, status, fault) => {
    const { fake, outcome } = await deliverAgainst([fault], config)
    expect(outcome?.status).toBe(status)
    expect(fake.requests).toHaveLength(1)
  })
})

test.each([
  [400, undefined, 'An event already exists with identifier ID.', 'accepted'],
  [400, null, "An event already exists with identifier 'ID'", 'accepted'],
  [400, undefined, 'A meter event with this identifier already exists.', 'accepted'],
  [400, undefined, 'An event already exists with identifier ID7.', 'uncertain'],
  [400, undefined, 'A meter already exists with that name.', 'uncertain'],
  [400, undefined, 'The identifier ID is too long.', 'uncertain'],
  [400, 'something_new', 'An event already exists with identifier ID.', 'uncertain'],
  [409, undefined, 'An event already exists with identifier ID.', 'retry'],
])('a %i with the code %s that says %j is %s', async (status, code, words, expected) => {
  const { fake, exporter } = await startBilling()
  const item = itemOf()
  const message = words.replace('ID', item.payload.identifier)
  fake.intercept(() => ({ status, body: { error: { type: 'invalid_request_error', code, message } } }))
  expect(await deliver(exporter, [item])).toMatchObject([{ status: expected }])
})

test('a rejection leads with its code and names the request', async () => {
  const { outcome } = await deliverAgainst([refusal(400, 'no_meter', 'No such meter.\n')])
  expect(outcome).toEqual({ status: 'rejected', reason: 'no_meter: [req_1] No such meter.\\u000a (HTTP 400)' })
})

test("a proxy's Retry-After is kept", async () => {
  const { outcome } = await deliverAgainst([{ ...refusal(429, 'rate_limit'), headers: { 'retry-after': '7' } }])
  expect(outcome).toMatchObject({ status: 'retry', afterSeconds: 7 })
})

describe.each<[string, Fault[], string]>([
  ['a duplicate', [RESET], 'accepted'],
  ['a refusal', [RESET, refusal(400, 'archived_meter')], 'uncertain'],
  ['a rate limit', [RESET, refusal(429, 'rate_limit')], 'uncertain'],
  ['another reset', [RESET, RESET], 'uncertain'],
])("when the SDK's repeat after a reset meets %s", (_, faults, status) => {
  test(`the item is ${status}, and was charged once`, async () => {
    const { fake, item, outcome } = await deliverAgainst(faults)
    expect(outcome?.status).toBe(status)
    expect(fake.requests.map(({ key }) => key)).toEqual([item.payload.identifier, item.payload.identifier])
    expect(fake.billed()).toBe('5')
  })
})

test('a refused connection is a retry', async () => {
  const { fake, exporter } = await startBilling()
  await fake.close()
  expect(await deliver(exporter, [itemOf()])).toMatchObject([
    { status: 'retry', detail: expect.stringContaining('ECONNREFUSED') },
  ])
})

test.each(['sk_live_51Hush', 'hush-of-no-known-shape'])('the bad key %s is a retry, and is not shown', async (key) => {
  const { fake } = await startBilling()
  const outcomes = await deliver(createExporter(fake.client(key), { corrections: false }), [itemOf()])
  expect(outcomes).toEqual([{ status: 'retry', afterSeconds: null, detail: expect.stringContaining('HTTP 401') }])
  expect(JSON.stringify(outcomes)).not.toMatch(/hush/i)
})

test("a failure of the host's authenticator is a retry", async () => {
  const { fake } = await startBilling()
  const stripe = fake.client('', { authenticator: () => Promise.reject(new Error('the vault is sealed')) })
  expect(await deliver(createExporter(stripe, { corrections: false }), [itemOf()])).toEqual([
    { status: 'retry', afterSeconds: null, detail: 'Not sent: the vault is sealed' },
  ])
})

test.each([
  ['123456789012345', 'accepted'],
  ['1234567890123456', 'rejected'],
  ['0.000123456789', 'accepted'],
  ['1234.000000000001', 'rejected'],
  ['-123.456789012345', 'accepted'],
])('the value %s is %s, and never rounded', async (value, status) => {
  const { fake, exporter } = await startBilling()
  expect(await deliver(exporter, [itemOf({ value })])).toMatchObject([{ status }])
  expect(fake.billed()).toBe(status === 'accepted' ? value : '0')
})

test("another exporter's payload is rejected unsent", async () => {
  const { fake, exporter } = await startBilling()
  expect(await deliver(exporter, [createItem()])).toEqual([
    { status: 'rejected', reason: expect.stringMatching(/^invalid_payload/) },
  ])
  expect(fake.requests).toEqual([])
})
