import { API_KEY, startFakeStripe } from './fake/server.fixture.js'

/** What docs/stripe.md says that its one customer is billed. */
const BILLED = '1500'

/** Points docs/stripe.md at a fake Stripe. Its teardown throws unless the page billed and reconciled as it says. */
export async function setup(): Promise<{ env: Record<string, string>; teardown(): Promise<void> }> {
  const fake = await startFakeStripe({ livemode: false })
  return {
    env: { STRIPE_MOCK_URL: fake.url, STRIPE_SECRET_KEY: API_KEY },
    async teardown() {
      await fake.close()
      if (fake.billed() !== BILLED) throw new Error(`The page billed ${fake.billed()}, not ${BILLED}`)
      if (!fake.requests.some(({ url }) => url.pathname.endsWith('/event_summaries'))) {
        throw new Error("The page never asked for Stripe's total")
      }
    },
  }
}
