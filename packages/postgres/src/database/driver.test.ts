import { DRIVERS } from '@meterstone/testbed'
import { drizzle } from 'drizzle-orm/node-postgres'
import pg from 'pg'
import { expect, it, onTestFinished } from 'vitest'
import type { DrizzleDb } from '../index.js'
import { migrate, postgresStore } from '../index.js'
import { meterOn, onDrivers } from '../meter.fixture.js'
import { databaseOf } from '../store/postgres-store.js'

const refusal = (words: string) => expect.objectContaining({ option: 'db', message: expect.stringContaining(words) })

onDrivers(DRIVERS, (database, driver) => {
  it('refuses a transaction as the database, nested or not', async () => {
    await database.db.transaction(async (tx) => {
      const isRefused = (db) =>
        expect(postgresStore(db).forget(['writer'])).rejects.toEqual(refusal('is a transaction'))
      await isRefused(tx)
      await tx.transaction(isRefused)
    })
  })

  it('takes a wrapper that has only execute and transaction', async () => {
    const db: DrizzleDb = database.db
    const wrapper: DrizzleDb = { execute: db.execute.bind(db), transaction: db.transaction.bind(db) }
    const { meter, tenant } = meterOn(wrapper as never)
    await meter.record(tenant, 'calls', 3, { id: 'one' })
    expect((await meter.usage(tenant, 'calls')).used).toBe(3)
  })

  if (driver !== 'node-postgres') return

  it('refuses a single connection, on which migrate still runs', async () => {
    const pool = new pg.Pool({ connectionString: database.url })
    const taken = await pool.connect()
    onTestFinished(() => {
      taken.release()
      return pool.end()
    })
    expect(() => postgresStore(drizzle(new pg.Client(database.url)))).toThrow(refusal('Use a Pool'))
    expect(() => postgresStore(drizzle(taken))).toThrow(refusal('Use a Pool'))
    expect(await migrate(drizzle(taken), { schema: 'on_one_client' })).toMatchObject({ from: 0 })
  })
})

it.each([postgresStore, migrate, databaseOf])('%o does not quote a connection string', async (call) => {
  const url = 'postgres://app:hunter2@localhost/app' as never
  await expect(async () => call(url)).rejects.toThrow(/^(?!.*hunter2).* a string(\.|$)/)
})
