import { createMeter } from '@meterstone/core'
import { travel } from '@meterstone/core/testing'
import { createOutbox } from '@meterstone/outbox'
import { migrate, postgresStore } from '@meterstone/postgres'
import { openDatabase } from '@meterstone/testbed'
import { onTestFinished } from 'vitest'
import { startBilling } from './billing.fixture.js'
import type { StripeDestinationOptions } from './index.js'

/** A meter and an outbox on a database of their own, billing through a fake Stripe, for one test. */
export async function startApp(options: Partial<StripeDestinationOptions> = {}, meterOptions = {}) {
  const { db, close } = await openDatabase()
  onTestFinished(close)
  await migrate(db)
  const store = postgresStore(db)
  const meter = createMeter({ store, features: { tokens: {} }, ...meterOptions })
  onTestFinished(() => meter.close())
  const billing = await startBilling(options)
  const outbox = createOutbox({ store, destinations: { billing: billing.destination }, onError() {} })
  return {
    ...billing,
    meter,
    outbox,
    record: (tenant: string, quantity: number) => meter.record(tenant, 'tokens', quantity, { id: crypto.randomUUID() }),
    status: async () => (await outbox.status()).destinations.billing,
    books: async () => (await outbox.reconcile({ destination: 'billing' })).counters,
    items: async (state: 'accepted' | 'unconfirmed' | 'rejected') =>
      (await outbox.list({ destination: 'billing', state, limit: 500 })).items,
    async drainFor(hours: number, stepHours = 1) {
      for (let passed = 0; passed < hours; passed += stepHours) {
        await outbox.drain()
        travel({ hours: stepHours })
      }
    },
  }
}
