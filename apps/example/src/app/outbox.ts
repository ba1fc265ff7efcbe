import { MeterstoneError } from '@meterstone/core'
// Step 6. The outbox turns stored usage into items, and repeats each until the provider has it.
import { createOutbox, type Outbox } from '@meterstone/outbox'
import type { PostgresStore } from '@meterstone/postgres'
import { type Examplepay, examplepayDestination } from './adapter.js'
import type { Customers } from './plans.js'

export function createBillingOutbox(store: PostgresStore, customers: Customers, provider: Examplepay): Outbox {
  async function accountOf(tenantKey: string): Promise<string> {
    const customer = await customers.byId(tenantKey)
    if (!customer) throw new Error('There is no such customer')
    return customer.billingAccount
  }

  return createOutbox({
    store,
    destinations: { billing: examplepayDestination(provider, accountOf) },
    onError(error) {
      // ExamplePay fails at random, so now and then one tenant's calls seem to be at fault. That mends by itself.
      if (!(error instanceof MeterstoneError && error.code === 'tenant_failing')) console.error(error.message)
    },
    // Quick enough to watch. In production, leave these two out.
    windowSeconds: 1,
    retry: { firstSeconds: 0.25, maxSeconds: 2 },
  })
}
