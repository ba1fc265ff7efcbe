// Counts one unit in each of the three ways, round after round, and prints the number of each round that is acknowledged.
// It stops after `rounds`, or when its standard input ends.
import { writeSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { createMeter, MeterstoneError } from '@meterstone/core'
import { postgresStore } from '@meterstone/postgres'
import { connect } from '@meterstone/testbed'

const {
  url,
  driver,
  tenant,
  rounds = Number.POSITIVE_INFINITY,
  limit = null,
  pauseMs = 0,
} = JSON.parse(process.argv[2])
const { db, close } = await connect(url, driver, 3)
const meter = createMeter({
  store: postgresStore(db),
  features: { recorded: {}, tracked: {}, held: { limit } },
  onError() {},
})

async function insist(call) {
  for (;;) {
    try {
      return await call()
    } catch (error) {
      if (!(error instanceof MeterstoneError && error.code === 'store_failed')) throw error
      await sleep(50)
    }
  }
}

process.stdin.resume().unref()
for (let round = 1; round <= rounds && !process.stdin.readableEnded; round++) {
  meter.track(tenant, 'tracked')
  await insist(() => meter.record(tenant, 'recorded', 1, { id: `${process.pid}_${round}` }))
  const hold = await insist(() => meter.reserve(tenant, 'held', 1))
  if (hold.allowed) await insist(() => hold.commit())
  await insist(() => meter.flush())
  writeSync(1, `${round}\n`)
  await sleep(pauseMs)
}
await meter.close()
await close()
