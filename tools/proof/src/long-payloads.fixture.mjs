// Delivers 1,500 items of 200,000 characters, which wait first so that they are claimed too, and prints how many.
import { createMeter } from '@meterstone/core'
import { accepted, createJournal, retry } from '@meterstone/exporter-kit'
import { createOutbox } from '@meterstone/outbox'
import { migrate, postgresStore } from '@meterstone/postgres'
import { connect } from '@meterstone/testbed'

const [url, driver, mode] = process.argv.slice(2)
const { db, close } = await connect(url, driver)
await migrate(db)
const store = postgresStore(db)
const meter = createMeter({ store, features: { tokens: {} } })
const properties = { text: 'x'.repeat(15_000) }
for (let n = 0; n < 1500; n++) await meter.record(`t${n}`, 'tokens', 1, { id: 'a', properties })
await meter.close()

// One item of each call is taken at first, so that the calls grow as large as they may.
const deliver = async (items) =>
  items.map(({ id, attempts }, place) => ({ id, outcome: attempts > 0 || place === 0 ? accepted() : retry() }))
// Two bytes for each character, in memory.
const payload = (draft) => ({ ...draft, filler: `€${draft.identifier}`.padEnd(200_000, 'x') })
const exporter = { describe: createJournal().describe, deliver }
const outbox = createOutbox({
  store,
  destinations: { billing: { exporter, mode, payload } },
  retry: { firstSeconds: 1e-6 },
})
await outbox.drain()
await outbox.drain()
console.log((await outbox.status()).destinations.billing.accepted)
await close()
