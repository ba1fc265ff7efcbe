import { createItem, type Draft, type Exporter, type Item } from '@meterstone/exporter-kit'
import type Stripe from 'stripe'
import { onTestFinished } from 'vitest'
import { startFakeStripe } from './fake/server.fixture.js'
import { type StripeDestinationOptions, stripeDestination } from './index.js'

/** A fake Stripe with a `tokens` meter and the customer `cus_acme`, and a destination on it, for one test. */
export async function startBilling(
  options: Partial<StripeDestinationOptions> = {},
  fakeOptions?: Parameters<typeof startFakeStripe>[0],
) {
  const fake = await startFakeStripe(fakeOptions)
  onTestFinished(fake.close)
  fake.addMeter('tokens')
  fake.customers.add('cus_acme')
  const stripe = fake.client()
  const destination = stripeDestination({ stripe, customerId: (key) => `cus_${key}`, eventName: 'tokens', ...options })
  return { fake, stripe, destination, exporter: destination.exporter }
}

export function draftOf(overrides: Partial<Draft> = {}): Draft {
  return { ...(createItem().payload as Draft), ...overrides }
}

export function itemOf({ customer = 'cus_acme', value = '5', eventName = 'tokens' } = {}): Item {
  const payload = { stripe_customer_id: customer, value }
  return createItem({ payload: { event_name: eventName, timestamp: draftOf().timestamp, payload } })
}

/** The adapter's raw outcomes, in the items' order. */
export async function deliver(
  exporter: Exporter,
  items: Item[],
  { timeoutMs = 30_000, signal = new AbortController().signal } = {},
) {
  const answers = await exporter.deliver(items, { timeoutMs, signal, attemptStartedAt: new Date(), leaseOwner: 'test' })
  return answers.map(({ outcome }) => outcome)
}

/** A signed webhook for the fake's error report, as the SDK parses it. */
export function notificationOf(stripe: Stripe, type = 'v1.billing.meter.error_report_triggered') {
  const [payload, secret] = [JSON.stringify({ id: 'evt_1', object: 'v2.core.event', type }), 'whsec_fake']
  return stripe.parseEventNotification(payload, stripe.webhooks.generateTestHeaderString({ payload, secret }), secret)
}
