import { expect, test } from 'vitest'
import { deliver, itemOf, notificationOf, startBilling } from '../billing.fixture.js'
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

test("calls keep the host's account and listeners, and leave its client as it was", async () => {
  const { fake } = await startBilling()
  const stripe = fake.client(API_KEY, { stripeAccount: 'acct_1' })
  const httpClient = stripe.getApiField('httpClient')
  const accounts: unknown[] = []
  stripe.on('request', ({ account }: { account?: string }) => accounts.push(account))
  const { exporter } = stripeDestination({ stripe, customerId: () => null, eventName: 'tokens' })
  expect(await deliver(exporter, [itemOf()])).toMatchObject([{ status: 'accepted' }])
  expect(accounts).toEqual(['acct_1'])
  expect(stripe.getApiField('httpClient')).toBe(httpClient)
})

test.each([checkMeters, readErrorReport, stripeDestination])('%o does not quote an API key', async (call) => {
  for (const options of ['sk_live_hush', { stripe: 'sk_live_hush' }]) {
    await expect(async () => call(options as never)).rejects.toThrow(/^(?!.*hush).* a string$/)
  }
})
