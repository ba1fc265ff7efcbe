import { fork } from 'node:child_process'
import { once } from 'node:events'
import { travel, withClock } from '@meterstone/core/testing'
import { SERVER_DRIVERS } from '@meterstone/testbed'
import { eq } from 'drizzle-orm'
import { expect, it, onTestFinished } from 'vitest'
import { meterstoneTables, SCHEMA_VERSION } from './index.js'
import { meterOn, onDrivers, PATIENTLY, times } from './meter.fixture.js'

const { holds } = meterstoneTables()

onDrivers(SERVER_DRIVERS, (database, driver) => {
  /** Starts processes on the built packages, and lets them do their jobs at the same moment. */
  async function together(count: number, task: object) {
    const children = await times(count, async () => {
      const argument = JSON.stringify({ url: database.url, driver, ...task })
      const child = fork(new URL('process.fixture.mjs', import.meta.url), [argument], { execArgv: [] })
      onTestFinished(() => void child.kill('SIGKILL'))
      await once(child, 'message')
      return child
    })
    for (const child of children) child.send('go')
    const results = await Promise.all(children.map(async (child) => (await once(child, 'message'))[0].result))
    const kill = (signal: NodeJS.Signals) =>
      Promise.all(children.map(async (child) => child.kill(signal) && (await once(child, 'exit'))[1]))
    return { results, kill }
  }

  it.each([
    ['equal', [1], 400],
    ['mixed', [37, 11, 3, 1], 5003],
  ])('four processes that race with %s quantities get exactly the limit', async (_, quantities, limit) => {
    const { meter, tenant } = meterOn(database.db)
    const { results } = await together(4, { job: 'race', tenant, limit, quantities })
    expect(results.flat().reduce((sum, taken) => sum + taken)).toBe(limit)
    expect(await meter.usage(tenant, 'tokens')).toMatchObject({ used: limit, held: 0 })
  })

  it('four processes that record the same events count each once, and a kill loses none', async () => {
    const { meter, tenant } = meterOn(database.db)
    const { results, kill } = await together(4, { job: 'record', tenant, quantities: Array(200).fill(1) })
    await kill('SIGKILL')
    expect(results.flat().filter(({ status }) => status === 'recorded')).toHaveLength(200)
    expect((await meter.usage(tenant, 'tokens')).used).toBe(200)
  })

  it('of four processes that migrate at once, one does the work', async () => {
    const { results } = await together(4, { job: 'migrate', tenant: 'acme', schema: 'raced' })
    expect(results.map(({ from }) => from).sort()).toEqual([0, SCHEMA_VERSION, SCHEMA_VERSION, SCHEMA_VERSION])
  })

  it('field case "buffer lost at shutdown": track 100, SIGTERM, 100 stored', async () => {
    const { meter, tenant } = meterOn(database.db)
    const { kill } = await together(1, { job: 'track', tenant })
    expect(await kill('SIGTERM')).toEqual(['SIGTERM'])
    expect((await meter.usage(tenant, 'tokens')).used).toBe(100)
  })

  it('field case "leaked hold": 100 of 100 are free once the hold of a killed process lapses', async () => {
    const { meter, tenant } = meterOn(database.db)
    const { results, kill } = await together(1, { job: 'hold', tenant, limit: 100 })
    expect([results, await kill('SIGKILL')]).toEqual([[true], ['SIGKILL']])
    expect(await meter.reserve(tenant, 'tokens')).toMatchObject({ allowed: false, held: 100 })
    await withClock(await meter.clock.dbNow(), async () => {
      travel({ seconds: 61 })
      expect(await meter.reserve(tenant, 'tokens', 100)).toMatchObject({ allowed: true, held: 100 })
    })
  })

  it('work that outlasts holdSeconds keeps its hold', async () => {
    const { meter, tenant } = meterOn(database.db, { holdSeconds: 60 })
    const other = meterOn(database.db).meter
    const expiry = async () => (await database.db.select().from(holds).where(eq(holds.tenantKey, tenant)))[0]?.expiresAt
    await withClock(new Date('2026-01-15'), async () => {
      await meter.withQuota(tenant, 'tokens', 100, async () => {
        for (let step = 0; step < 2; step++) {
          travel({ seconds: 50 })
          await expect.poll(expiry, PATIENTLY).toEqual(new Date(meter.clock.now().getTime() + 60_000))
        }
        expect(await other.reserve(tenant, 'tokens')).toMatchObject({ allowed: false, held: 100 })
      })
      expect(await other.usage(tenant, 'tokens')).toMatchObject({ used: 100, held: 0 })
    })
  })
})
