// One of several processes that count under several limits. It says "ready", and does its job when it is told to.
import { once } from 'node:events'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { createMeter, daily } from '@meterstone/core'
import { travel, withClock } from '@meterstone/core/testing'
import { postgresStore } from '@meterstone/postgres'
import { connect } from '@meterstone/testbed'

const { url, driver, job, place, now, tenants, members, features, dimensions, dir } = JSON.parse(process.argv[2])
const { db } = await connect(url, driver, 4)
const inOwnOrder = (list) => (place % 2 === 0 ? list : list.toReversed())

const { limits } = features.tokens
if (limits.daily) limits.daily.periodSource = daily()
features.tokens.limits = Object.fromEntries(inOwnOrder(Object.entries(limits)))
const meter = createMeter({ store: postgresStore(db), features, spool: { dir }, flushIntervalMs: 3_600_000 })

/** Reserves until it is refused, with every other kind of write in between, and returns how much it was given. */
async function takeAll(tenant, member) {
  for (let taken = 0; ; taken += 2) {
    const hold = await meter.reserve(tenant, 'tokens', 2, { dimensions: { member } })
    if (!hold.allowed) return taken
    const id = `${place} ${member} ${taken}`
    for (const each of inOwnOrder(tenants)) meter.track(each, 'users', member)
    await Promise.all([
      hold.commit(inOwnOrder(['input', 'output']).map((kind) => ({ quantity: 1, dimensions: { kind } }))),
      meter.flush(),
      meter.record(tenant, 'seats', members.indexOf(member) + 1, { id }),
      db.transaction((tx) => meter.record(tenant, 'users', member, { id, tx })).then(() => meter.usage(tenant)),
    ])
  }
}

const jobs = {
  race: () =>
    Promise.all(inOwnOrder(tenants).flatMap((tenant) => inOwnOrder(members).map((member) => takeAll(tenant, member)))),
  async leaveUnflushed() {
    for (const level of [3, 9, 9, 4]) {
      meter.track(tenants[0], 'tokens', level, { dimensions })
      meter.track(tenants[0], 'seats', level)
      meter.track(tenants[0], 'stored', level / 2)
      meter.track(tenants[0], 'users', `user ${level}`)
      await nextTurn(travel({ ms: 1 }))
    }
  },
}

await meter.usage(tenants[0])
process.on('disconnect', () => process.exit())
process.send('ready')
await once(process, 'message')
process.send({ result: await withClock(new Date(now), jobs[job]) })
