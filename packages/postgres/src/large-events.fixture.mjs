// Records 1,000 events at once, each with 15 KB of properties, and prints how many were stored.
import { createMeter } from '@meterstone/core'
import { postgresStore } from '@meterstone/postgres'
import { connect } from '@meterstone/testbed'

const [url, driver, tenant] = process.argv.slice(2)
const { db, close } = await connect(url, driver)
const meter = createMeter({ store: postgresStore(db), features: { calls: {} } })
// Each of these grows on its way to the database, or takes two bytes in memory.
const fillers = ['x'.repeat(15_000), '"'.repeat(7500), '\\'.repeat(7500), '\n'.repeat(7500), `€${'x'.repeat(15_000)}`]

for (const [round, text] of fillers.entries()) {
  const record = (_, n) => meter.record(tenant, 'calls', 1, { id: `${round}.${n}`, properties: { text } })
  await Promise.all(Array.from({ length: 1000 }, record))
}
console.log((await meter.usage(tenant, 'calls')).used)
await meter.close()
await close()
