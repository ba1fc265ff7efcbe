import { type Draft, isWaiver, type Waiver, waive } from '@meterstone/exporter-kit'
import type { StripeMeterEvent } from './delivery/meter-event.js'
import { type Names, unknownCustomer } from './names.js'
import { timestampFor } from './whole-minute.js'

/** Decides, once and at staging, everything that will be sent for a draft. It throws to make the usage wait. */
export async function payloadFor(draft: Draft, names: Names): Promise<StripeMeterEvent | Waiver> {
  // Stripe does not say that it takes a zero, and a refused one would be parked for an operator over nothing.
  if (Number(draft.quantity) === 0) return waive('A quantity of zero bills nothing')
  const customer = await names.customerOf(draft.tenantKey)
  if (customer === null) throw unknownCustomer(draft.tenantKey)
  if (isWaiver(customer)) return customer
  return {
    identifier: draft.identifier,
    event_name: await names.eventNameOf(draft.feature, draft.dimensions),
    timestamp: timestampFor(draft),
    payload: { stripe_customer_id: customer, value: draft.quantity },
  }
}
