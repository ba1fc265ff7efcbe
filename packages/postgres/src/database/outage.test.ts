import { createRequire } from 'node:module'
import { inspect } from 'node:util'
import type { Hold } from '@meterstone/core'
import { SERVER_DRIVERS, startProxy } from '@meterstone/testbed'
import { expect, it, onTestFinished, vi } from 'vitest'
import { type DrizzleDb, migrate, postgresStore, StoreError } from '../index.js'
import { meterOn, onDrivers, PATIENTLY, poolOn } from '../meter.fixture.js'

onDrivers(SERVER_DRIVERS, (database, driver) => {
  async function behindProxy(options = {}) {
    const proxy = await startProxy(database.url)
    onTestFinished(proxy.close)
    const db = await poolOn(proxy.url, driver)
    const context = meterOn(db, options)
    const witness = meterOn(database.db).meter
    await context.meter.usage(context.tenant, 'tokens')
    return { ...context, db, proxy, stored: () => witness.usage(context.tenant, 'tokens') }
  }

  it('while the database is down, track loses nothing and the calls that need it reject', async () => {
    const { meter, tenant, proxy, errors, stored } = await behindProxy({ flushIntervalMs: 20 })
    proxy.down()
    meter.track(tenant, 'tokens', 3)
    await expect(meter.reserve(tenant, 'tokens')).rejects.toThrow(StoreError)
    await expect(meter.usage(tenant, 'tokens')).rejects.toThrow(StoreError)
    await expect.poll(() => errors[0], PATIENTLY).toMatchObject({ code: 'flush_failed' })
    meter.track(tenant, 'tokens', 4)
    proxy.up()
    await expect.poll(stored, PATIENTLY).toMatchObject({ used: 7, held: 0 })
  })

  it('field case "id claimed before the write": record 5, the write fails, the same id again is 5', async () => {
    const { meter, tenant, proxy, stored } = await behindProxy()
    const record = () => meter.record(tenant, 'tokens', 5, { id: 'a' })
    proxy.down()
    await expect(record()).rejects.toMatchObject({ code: 'store_failed' })
    proxy.up()
    expect([await record(), await stored()]).toMatchObject([{ status: 'recorded' }, { used: 5 }])
  })

  it("a connection that is cut in a host's transaction takes the event with it, and ends no process", async () => {
    const { meter, tenant, db, proxy, stored } = await behindProxy()
    const host = db.transaction(async (tx) => {
      await meter.record(tenant, 'tokens', 5, { id: 'a', tx })
      proxy.down()
      await meter.record(tenant, 'tokens', 5, { id: 'b', tx })
    })
    await expect(host).rejects.toThrow()
    proxy.up()
    expect(await meter.record(tenant, 'tokens', 5, { id: 'a' })).toMatchObject({ status: 'recorded' })
    expect(await stored()).toMatchObject({ used: 5 })
  })

  it('a flush whose reply is lost counts once', async () => {
    const { meter, tenant, proxy, stored } = await behindProxy()
    meter.track(tenant, 'tokens', 7)
    await Promise.all([proxy.loseReplyTo(tenant), expect(meter.flush()).rejects.toThrow(StoreError)])
    expect([await stored(), await meter.usage(tenant, 'tokens')]).toMatchObject([{ used: 7 }, { used: 7 }])
    meter.track(tenant, 'tokens', 1)
    await meter.flush()
    expect(await stored()).toMatchObject({ used: 8 })
  })

  it('an event or a correction whose reply is lost is a duplicate when it is repeated', async () => {
    const { meter, tenant, proxy, stored } = await behindProxy()
    for (const write of [
      () => meter.record(tenant, 'tokens', 7, { id: 'a' }),
      () => meter.correct(tenant, 'tokens', 2, { id: 'c', of: 'a' }),
    ]) {
      await Promise.all([proxy.loseReplyTo(tenant), expect(write()).rejects.toThrow(StoreError)])
      expect(await write()).toMatchObject({ status: 'duplicate' })
    }
    expect(await stored()).toMatchObject({ used: 5 })
  })

  it('a reservation whose reply is lost leaves no hold', async () => {
    const { meter, tenant, proxy, stored } = await behindProxy()
    await Promise.all([
      proxy.loseReplyTo(tenant),
      expect(meter.reserve(tenant, 'tokens', 50)).rejects.toThrow(StoreError),
    ])
    expect(await stored()).toMatchObject({ held: 50 })
    await meter.flush()
    expect(await stored()).toMatchObject({ used: 0, held: 0 })
  })

  it.each(['request', 'reply'])('field case "estimate and actual both counted": a commit loses its %s', async (leg) => {
    const { meter, tenant, proxy, stored } = await behindProxy()
    const hold = (await meter.reserve(tenant, 'tokens', 50)) as Hold
    const fault = leg === 'reply' ? proxy.loseReplyTo(tenant) : proxy.down()
    await Promise.all([fault, expect(hold.commit(20)).rejects.toThrow(StoreError)])
    proxy.up()
    await hold.commit(20)
    expect(await stored()).toMatchObject({ used: 20, held: 0 })
  })

  it('withQuota returns the result of work that an outage interrupts, and commits it afterwards', async () => {
    const { meter, tenant, proxy, stored } = await behindProxy({ flushIntervalMs: 20 })
    const work = () => {
      proxy.down()
      return 'done'
    }
    expect(await meter.withQuota(tenant, 'tokens', 50, work)).toBe('done')
    proxy.up()
    await expect.poll(stored, PATIENTLY).toMatchObject({ used: 50, held: 0 })
  })

  it.each(['is down', 'refuses the login'])('no error has the password when the database %s', async (fault) => {
    const proxy = await startProxy(database.url)
    onTestFinished(proxy.close)
    if (fault === 'is down') proxy.down()
    const db = await poolOn(
      Object.assign(new URL(proxy.url), { username: 'stranger', password: 'hunter2' }).href,
      driver,
    )
    const { meter, tenant } = meterOn(db)
    for (const call of [() => migrate(db), meter.clock.dbNow, () => meter.record(tenant, 'calls', 1, { id: 'a' })]) {
      const error = await call().catch((thrown) => thrown)
      expect(error).toBeInstanceOf(StoreError)
      expect(inspect(error, { depth: null, showHidden: true })).not.toContain('hunter2')
    }
  })
})

it('stops waiting for a connection that has gone silent', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const never = () => new Promise<never>(() => {})
  const silent: DrizzleDb = { execute: never, transaction: never }
  const forgotten = expect(postgresStore(silent).forget([])).rejects.toThrow('no answer within 30 seconds')
  await vi.advanceTimersByTimeAsync(30_000)
  await forgotten
})

it("finds the driver's error under the wrapper of a host that loads Drizzle as CommonJS", () => {
  const { DrizzleQueryError } = createRequire(import.meta.url)('drizzle-orm')
  const cause = Object.assign(new Error('could not serialize access'), { code: '40001' })
  const error = new StoreError(new DrizzleQueryError('select $1', ['private'], cause))
  expect(error).toMatchObject({ driverCode: '40001', message: 'The database failed: could not serialize access' })
})
