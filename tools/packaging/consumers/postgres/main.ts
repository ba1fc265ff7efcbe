import { createMeter } from '@meterstone/core'
import { createJournal } from '@meterstone/exporter-kit'
import { createOutbox } from '@meterstone/outbox'
import { postgresStore, type StoreError } from '@meterstone/postgres'
import { drizzle } from 'drizzle-orm/postgres-js'
import postgres from 'postgres'

async function main(): Promise<void> {
  const db = drizzle({ client: postgres(process.env.DATABASE_URL as string) })
  const store = postgresStore(db)
  const meter = createMeter({ store, features: { tokens: {} } })
  const journal = createJournal()

  await db.transaction((tx) => meter.record('acme', 'tokens', 1200, { id: 'req_1', tx }))
  await createOutbox({ store, destinations: { billing: { exporter: journal } } }).drain()
  console.log(journal.deliveries()[0]?.payload.quantity)

  // Under require(), the host's Drizzle is another copy than Meterstone's, and so are its errors.
  await db.$client.end()
  await meter.usage('acme', 'tokens').catch((error: StoreError) => console.log(error.driverCode))
}

void main()
