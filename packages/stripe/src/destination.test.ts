import { waive } from '@meterstone/exporter-kit'
import Stripe from 'stripe'
import { expect, test } from 'vitest'
import { draftOf } from './billing.fixture.js'
import { type StripeDestinationOptions, stripeDestination } from './index.js'

// Nothing here makes a request.
const stripe = new Stripe('sk_test_unused', { host: '127.0.0.1', port: 1, protocol: 'http' })
const create = (options: Partial<StripeDestinationOptions> = {}) =>
  stripeDestination({ stripe, customerId: (key) => `cus_${key}`, eventName: 'ai_tokens', ...options })

test.each<StripeDestinationOptions['eventName']>([
  'ai_tokens',
  { tokens: 'ai_tokens' },
  (feature) => `ai_${feature}`,
  async (feature) => `ai_${feature}`,
])('the payload holds all that is sent, with eventName as %o', async (eventName) => {
  const draft = draftOf({ quantity: '0.25', timestamp: '2026-01-15T10:00:00.123Z', properties: { email: 'private' } })
  expect(await create({ eventName, customerId: async () => 'cus_1' }).payload(draft)).toEqual({
    identifier: draft.identifier,
    event_name: 'ai_tokens',
    timestamp: '2026-01-15T10:00:00.123Z',
    payload: { stripe_customer_id: 'cus_1', value: '0.25' },
  })
})

test.each([null, undefined])('a customer of %s makes the usage wait', async (customer) => {
  await expect(create({ customerId: () => customer }).payload(draftOf())).rejects.toMatchObject({
    code: 'stripe_customer_unknown',
    message: expect.stringContaining('"acme"'),
  })
})

test.each(['', ' ', false, 7, { id: 'cus_1' }])('a customer of %j is an error, not a waiver', async (customer) => {
  const destination = create({ customerId: () => customer as string })
  await expect(destination.payload(draftOf())).rejects.toMatchObject({ option: 'customerId' })
})

test('a waiver is passed on', async () => {
  expect(await create({ customerId: () => waive('free plan') }).payload(draftOf())).toEqual(waive('free plan'))
})

test('a zero is waived without waiting for a customer', async () => {
  const payload = await create({ customerId: () => null }).payload(draftOf({ quantity: '0' }))
  expect(payload).toEqual(waive('A quantity of zero bills nothing'))
})

test.each(['images', 'constructor'])('the unnamed feature %s waits', async (feature) => {
  await expect(create({ eventName: { tokens: 'ai_tokens' } }).payload(draftOf({ feature }))).rejects.toThrow(
    `eventName gave undefined for feature "${feature}"`,
  )
})

test("the defaults are Stripe's", () => {
  const { graceSeconds, exporter } = create()
  expect(graceSeconds).toBe(3600)
  expect(exporter.describe()).toMatchObject({
    idempotencyHorizonSeconds: 86_400,
    timestampWindow: { pastSeconds: 3_024_000, futureSeconds: 300 },
    supports: ['usage_window', 'event'],
    maxDigits: 15,
  })
  expect(create({ corrections: true }).exporter.describe().supports).toContain('correction')
})

test("a destination's own options are passed on, and no others", () => {
  const own = { mode: 'events', features: ['tokens'], startFrom: 'now', renamedFrom: 'old', graceSeconds: 0 } as const
  const { exporter: _, payload: __, providerTotal: ___, ...rest } = create({ ...own, corrections: true })
  expect(rest).toEqual(own)
})

test.each<[string, object]>([
  ['stripe', { stripe: undefined }],
  ['stripe', { stripe: Stripe }],
  ['stripe', { stripe: 'sk_live_hush' }],
  ['customerId', { customerId: 'cus_1' }],
  ['eventName', { eventName: '' }],
  ['eventName', { eventName: {} }],
  ['eventName', { eventName: ['tokens'] }],
  ['eventName.tokens', { eventName: { tokens: undefined } }],
  ['graceSeconds', { graceSeconds: 3_600_000 }],
  ['corrections', { corrections: 'no' }],
  ['customerID', { customerID: () => 'cus_1' }],
])('a wrong %s is refused by name (%#)', (option, options) => {
  const message = expect.not.stringContaining('hush')
  expect(() => create(options)).toThrow(expect.objectContaining({ code: 'invalid_config', option, message }))
})
