import { createMeter } from '@meterstone/core'
import { createJournal } from '@meterstone/exporter-kit'
import { createOutbox } from '@meterstone/outbox'
import { migrate, postgresStore, SCHEMA_VERSION } from '@meterstone/postgres'
import {
  connect,
  createDatabase,
  type Driver,
  hasPgBouncer,
  hasServer,
  SERVER_DRIVERS,
  startPgBouncer,
} from '@meterstone/testbed'
import { describe, expect, it, onTestFinished } from 'vitest'
import { eventually, startChild } from './children.fixture.js'
import { FEATURES, observe } from './observer.fixture.js'
import { startProvider } from './provider.fixture.js'

async function pooledDatabase(driver: Driver, max = 4) {
  const direct = await createDatabase()
  onTestFinished(direct.drop)
  const pooler = await startPgBouncer(direct.url)
  onTestFinished(pooler.remove)
  const database = await connect(driver === 'postgres.js' ? `${pooler.url}?prepare=false` : pooler.url, driver, max)
  onTestFinished(database.close)
  return database
}

describe.skipIf(!hasServer || !hasPgBouncer).each(SERVER_DRIVERS)('PgBouncer in transaction mode, on %s', (driver) => {
  it('migrates once when many ask at the same moment', async () => {
    const { db } = await pooledDatabase(driver)
    const results = await Promise.all(Array.from({ length: 8 }, () => migrate(db)))
    expect(results.map(({ from }) => from).sort()).toEqual([0, ...Array(7).fill(SCHEMA_VERSION)])
  })

  it.each([1, 2])('answers every call on a saturated pool of %i', async (max) => {
    const { db } = await pooledDatabase(driver, max)
    await migrate(db)
    const store = postgresStore(db)
    const meter = createMeter({ store, features: { tokens: {} }, flushOnExit: false })
    const outbox = createOutbox({ store, destinations: { billing: { exporter: createJournal(), mode: 'events' } } })

    const calls = [() => meter.usage('acme', 'tokens'), store.dbNow, outbox.status, outbox.drain]
    for (let round = 0; round < 10; round++) {
      await meter.record('acme', 'tokens', 1, { id: `${round}` })
      await Promise.all([...calls, ...calls, ...calls].map((call) => call()))
    }
    expect((await meter.usage('acme', 'tokens')).used).toBe(10)
    expect((await outbox.status()).destinations.billing).toMatchObject({ accepted: 10, pending: 0 })
  })

  it('counts, holds to the quota and delivers for six processes with 100 events each', {
    timeout: 120_000,
  }, async () => {
    const { db, url } = await pooledDatabase(driver)
    await migrate(db)
    const provider = await startProvider()
    const work = { url, driver, providerUrl: provider.url, options: { windowSeconds: 0.2 } }
    const workers = [startChild('worker', work), startChild('worker', work)]
    const write = { url, driver, tenant: 'acme', rounds: 100, limit: 250 }
    const writers = Array.from({ length: 6 }, () => startChild('writer', write))
    expect(await Promise.all(writers.map(({ ended }) => ended))).toEqual(Array(6).fill(0))

    const totals = [600, 600, 250]
    await eventually(() => expect(FEATURES.map((feature) => provider.charged('acme', feature))).toEqual(totals))
    expect(await Promise.all(workers.map((worker) => worker.finish()))).toEqual([0, 0])
    const { used, status } = await observe(url, driver)
    expect(await Promise.all(FEATURES.map((feature) => used('acme', feature)))).toEqual(totals)
    expect(await status()).toMatchObject({ accepted: provider.charges().length, pending: 0, sending: 0 })

    // An operator's calls are transactions of several statements.
    const outbox = createOutbox({ store: postgresStore(db), destinations: {}, onError() {} })
    for (const { id, identifier } of (await outbox.list({ limit: 3 })).items) {
      await outbox.markRejected({ destination: 'billing', identifiers: [identifier], reason: 'unknown customer' })
      await outbox.resolve([id], 'discard', { note: 'A test account' })
    }
    expect(await status()).toMatchObject({ discarded: 3, rejected: 0 })
  })
})
