import { fork } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { postgresStore } from './index.js'
import { meterOn, onDrivers, times } from './meter.fixture.js'
import { foldEvents } from './store/fold.js'

const LEVELS_AND_VALUES = {
  seats: { aggregation: 'max' },
  stored: { aggregation: 'latest', decimals: 1 },
  users: { aggregation: 'unique' },
}

onDrivers(['postgres.js'], (database, driver) => {
  /** Lets processes do their jobs at the same moment, and then kills them. One that meets a deadlock fails. */
  async function together(count: number, task: object) {
    const children = await times(count, async (place) => {
      const argument = JSON.stringify({ url: database.url, driver, place, ...task })
      const child = fork(new URL('counting.fixture.mjs', import.meta.url), [argument], { execArgv: [] })
      onTestFinished(() => void child.kill('SIGKILL'))
      const exited = once(child, 'exit')
      const answer = () =>
        Promise.race([once(child, 'message'), exited.then(() => Promise.reject(new Error('A process failed')))])
      await answer()
      return { child, exited, answer }
    })
    return times(count, async (place) => {
      const { child, exited, answer } = children[place]
      child.send('go')
      const [{ result }] = await answer()
      child.kill('SIGKILL')
      await exited
      return result
    })
  }

  const newSpool = () => join(process.env.METERSTONE_SPOOL_DIR, randomUUID())

  it('four processes that race under several limits get exactly what the tightest allows', async () => {
    const [tenants, members, at] = [[randomUUID(), randomUUID()], ['ann', 'bob', 'cy'], new Date()]
    const limits = { daily: { limit: 200 }, each: { limit: 70, per: ['member'] } }
    const features = { tokens: { dimensions: ['member', 'kind'], limit: 1000, limits }, ...LEVELS_AND_VALUES }
    const race = together(4, { job: 'race', now: +at, tenants, members, features, dir: newSpool() })
    let isOver = false
    const over = race.finally(() => (isOver = true))
    const store = postgresStore(database.db)
    while (!isOver) await foldEvents(store.database)
    expect((await over).flat().reduce((sum, taken) => sum + taken)).toBe(400)

    const { meter } = meterOn(database.db, { features })
    for (const tenant of tenants) {
      expect(await meter.usage(tenant, { at })).toMatchObject({
        tokens: { used: 200, held: 0 },
        seats: { used: 3 },
        users: { used: 3 },
      })
      expect(await meter.breakdown(tenant, 'tokens', { groupBy: ['kind'], at })).toMatchObject([
        { used: 100 },
        { used: 100 },
      ])
      for (const { dimensions, used } of await meter.breakdown(tenant, 'tokens', { groupBy: ['member'], at })) {
        expect(used).toBeLessThanOrEqual(70)
        expect((await meter.usage(tenant, 'tokens', { dimensions, at })).limits.each).toMatchObject({ used, held: 0 })
      }
    }
  })

  it('the dimensions, limits, levels and values of a killed process are stored once, up to the longest', async () => {
    const [tenant, dir, at] = [randomUUID(), newSpool(), new Date()]
    const names = ['__proto__', 'constructor', ...'abcdef']
    const dimensions = Object.fromEntries(
      names.map((name, index) => [name, String.fromCodePoint(0x1f600 + index).repeat(255)]),
    )
    const limits = Object.fromEntries(names.map((name) => [name, { limit: 100, per: names }]))
    const features = { tokens: { dimensions: names, limits }, ...LEVELS_AND_VALUES }
    await together(1, { job: 'leaveUnflushed', now: +at, tenants: [tenant], features, dimensions, dir })
    const reader = meterOn(database.db, { features, spool: false }).meter
    expect((await reader.usage(tenant, 'tokens', { at })).used).toBe(0)

    await times(3, () => meterOn(database.db, { features, spool: { dir } }).meter.flush())
    const usage = await reader.usage(tenant, { dimensions, at })
    expect(usage).toMatchObject({ tokens: { used: 25 }, seats: { used: 9 }, stored: { used: 2 }, users: { used: 3 } })
    expect(Object.values(usage.tokens.limits).map(({ used }) => used)).toEqual(Array(8).fill(25))
    expect(await reader.breakdown(tenant, 'tokens', { groupBy: [], where: dimensions, at })).toMatchObject([
      { used: 25 },
    ])
    expect(readdirSync(dir)).toEqual([])
  })
})
