import { createOutbox } from '@meterstone/outbox'
import { postgresStore } from '@meterstone/postgres'
import { connect, type Driver } from '@meterstone/testbed'
import { onTestFinished } from 'vitest'

/** The features that the writer counts, one for each way of counting. */
export const FEATURES = ['recorded', 'tracked', 'held']

/** The test's own view of a database that child processes work on. */
export async function observe(url: string, driver: Driver) {
  const { db, close } = await connect(url, driver, 2)
  onTestFinished(close)
  const outbox = createOutbox({ store: postgresStore(db), destinations: {} })
  return {
    status: async () => (await outbox.status()).destinations.billing,
    /** Over all periods, since a test may run as a month ends. */
    async used(tenantKey: string, feature: string) {
      const { counters } = await outbox.reconcile({ destination: 'billing', tenantKey })
      return counters.filter((row) => row.feature === feature).reduce((total, row) => total + Number(row.counted), 0)
    },
  }
}
