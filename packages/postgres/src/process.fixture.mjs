// One of several processes on a database. It says "ready", and does its job when it is told to.
import { once } from 'node:events'
import { createMeter } from '@meterstone/core'
import { migrate, postgresStore } from '@meterstone/postgres'
import { connect } from '@meterstone/testbed'

const { url, driver, job, tenant, limit, quantities, schema } = JSON.parse(process.argv[2])
const { db } = await connect(url, driver, 4)
const features = { tokens: { limit } }
const meter = createMeter({ store: postgresStore(db), features, holdSeconds: 60, flushIntervalMs: 3_600_000 })

/** Asks for each quantity until it is refused, and returns how much it was given. */
async function takeAll() {
  let taken = 0
  for (const quantity of quantities) {
    for (;;) {
      const hold = await meter.reserve(tenant, 'tokens', quantity)
      if (!hold.allowed) break
      await hold.commit()
      taken += quantity
    }
  }
  return taken
}

const jobs = {
  race: () => Promise.all(Array.from({ length: 5 }, takeAll)),
  hold: async () => (await meter.reserve(tenant, 'tokens', limit)).allowed,
  track: () => meter.track(tenant, 'tokens', 100),
  record: () =>
    Promise.all(quantities.map((quantity, id) => meter.record(tenant, 'tokens', quantity, { id: `${id}` }))),
  migrate: () => migrate(db, { schema }),
}

await meter.usage(tenant, 'tokens')
process.on('disconnect', () => process.exit())
process.send('ready')
await once(process, 'message')
process.send({ result: await jobs[job]() })
