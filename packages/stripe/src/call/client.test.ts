import Stripe from 'stripe'
import Stripe20 from 'stripe-20'
import Stripe22 from 'stripe-22'
import Stripe23_0 from 'stripe-23.0'
import { describe, expect, test } from 'vitest'
import { deliver, draftOf, itemOf, notificationOf, startBilling } from '../billing.fixture.js'
import { API_KEY } from '../fake/server.fixture.js'
import { checkMeters, readErrorReport, stripeDestination } from '../index.js'

test.each([
  [200, 'ok'],
  [200, true],
  [200, null],
  [200, []],
  [200, {}],
  [503, 'Service Unavailable'],
])('a read that is answered %i %j rejects, and leaves nothing unhandled', async (status, body) => {
  const { fake } = await startBilling()
  const stripe = fake.client(API_KEY, { maxNetworkRetries: 0 })
  fake.intercept(() => ({ status, body }))
  const failed = { code: 'stripe_read_failed' }
  await expect(checkMeters({ stripe, eventNames: ['tokens'] })).rejects.toMatchObject(failed)
  const event = notificationOf(stripe)
  await expect(readErrorReport({ stripe, destination: 'billing', event })).rejects.toMatchObject(failed)
})

describe.each([Stripe23_0, Stripe].map((Client) => [Client.PACKAGE_VERSION, Client]))('stripe %s', (_, Client) => {
  async function start(config = {}, key = API_KEY) {
    const { fake } = await startBilling()
    const stripe = fake.client(key, config, Client)
    return { fake, stripe, ...stripeDestination({ stripe, customerId: () => 'cus_acme', eventName: 'tokens' }) }
  }

  test('sends, reads totals and meters over several pages, and reads reports', async () => {
    const { fake, stripe, exporter, providerTotal } = await start()
    for (let index = 0; index < 100; index++) fake.addMeter(`meter_${index}`)
    await deliver(exporter, [itemOf(), itemOf({ customer: 'cus_unknown' })])
    const { periodStart, periodEnd } = draftOf()
    const period = { periodStart: new Date(periodStart), periodEnd: new Date(periodEnd) }
    expect(await providerTotal({ tenantKey: 'acme', feature: 'tokens', ...period })).toBe('5')
    expect(await checkMeters({ stripe, eventNames: ['meter_99'] })).toEqual([])
    const report = await readErrorReport({ stripe, destination: 'billing', event: notificationOf(stripe) })
    expect(report.rejections).toHaveLength(1)
  })

  test('sends over fetch', async () => {
    const { exporter } = await start({ httpClient: Client.createFetchHttpClient() })
    expect(await deliver(exporter, [itemOf()])).toEqual([{ status: 'accepted', ref: 'req_1' }])
  })

  test("survives a proxy's answer", async () => {
    const { fake, exporter } = await start()
    fake.intercept(() => ({ status: 503, body: 'Service Unavailable' }))
    expect(await deliver(exporter, [itemOf()])).toMatchObject([{ status: 'retry' }])
  })

  test.each([
    ['Stripe-Account', { stripeAccount: 'acct_1' }],
    ['Stripe-Context', { stripeContext: 'acct_1' }],
  ])("keeps the host's %s, authenticator and listeners, and leaves its client as it was", async (header, config) => {
    const seen: unknown[] = []
    const authenticator = async ({ headers }) => {
      seen.push(headers[header])
      headers.Authorization = `Bearer ${API_KEY}`
    }
    const httpClient = Client.createNodeHttpClient()
    const { stripe, exporter } = await start({ ...config, authenticator, httpClient }, '')
    stripe.on('request', ({ path }) => seen.push(path))
    expect(await deliver(exporter, [itemOf()])).toMatchObject([{ status: 'accepted' }])
    expect(seen).toEqual(['acct_1', '/v2/billing/meter_events'])
    expect(stripe.getApiField('httpClient')).toBe(httpClient)
  })
})

test.each([Stripe20, Stripe22].map((Client) => [Client.PACKAGE_VERSION, new Client(API_KEY)]))(
  'stripe %s is refused before anything is sent',
  async (version, stripe) => {
    const refused = { option: 'stripe', message: expect.stringContaining(`stripe 23, not one from stripe ${version}`) }
    const create = async () => stripeDestination({ stripe, customerId: () => null, eventName: 'tokens' })
    await expect(create()).rejects.toMatchObject(refused)
    await expect(checkMeters({ stripe, eventNames: ['tokens'] })).rejects.toMatchObject(refused)
  },
)

test('a client whose copy would not be guarded is refused', () => {
  const stripe = Object.assign(new Stripe(API_KEY), { withStripeContext: () => new Stripe(API_KEY) })
  expect(() => stripeDestination({ stripe, customerId: () => null, eventName: 'tokens' })).toThrow('stripe must be')
})

test.each([checkMeters, readErrorReport, stripeDestination])('%o does not quote an API key', async (call) => {
  for (const options of ['sk_live_hush', { stripe: 'sk_live_hush' }]) {
    await expect(async () => call(options as never)).rejects.toThrow(/^(?!.*hush).* a string(\.|$)/)
  }
})
