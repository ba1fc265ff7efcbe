// Step 2. The meter: what is counted, what limits it, and when the count starts again.
import { createMeter, type Meter, type Store } from '@meterstone/core'
import { anchored } from '@meterstone/cycles'
import { type Customer, PLANS } from './plans.js'

export type Feature = 'requests' | 'tokens'
export type ApiMeter = Meter<Customer, Feature>

export function createApiMeter(store: Store): ApiMeter {
  return createMeter({
    store,
    tenantKey: (customer: Customer) => customer.id,
    features: {
      requests: {},
      tokens: { limit: (customer) => PLANS[customer.plan].tokens },
    },
    // Whoever subscribed on the 31st renews on 28 February and then on 31 March, at the same local time.
    periodSource: anchored({
      unit: 'month',
      anchor: (customer) => customer.subscribedAt,
      timeZone: (customer) => customer.timeZone,
    }),
  })
}
