import { randomUUID } from 'node:crypto'
import { createMeter, type MeterOptions, type PlainTenant } from '@meterstone/core'
import { connect, type Database, type Driver, hasServer, openDatabase, type TestDb } from '@meterstone/testbed'
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest'
import { migrate, postgresStore } from './index.js'

const FEATURES = { calls: {}, tokens: { limit: 100 }, gb: { decimals: 3 } }
export const PATIENTLY = { timeout: 30_000, interval: 20 }

/** Runs `suite` on a migrated database of each driver. */
export function onDrivers(drivers: readonly Driver[], suite: (database: Database, driver: Driver) => void) {
  for (const driver of drivers) {
    describe.skipIf(driver !== 'pglite' && !hasServer)(driver, () => {
      const database = {} as Database
      beforeAll(async () => {
        await migrate(Object.assign(database, await openDatabase(driver)).db)
      })
      afterAll(() => database.close())
      suite(database, driver)
    })
  }
}

/** A meter that flushes only when told, and a tenant that no other test uses. */
export function meterOn(db: TestDb, options: Partial<MeterOptions<PlainTenant, string>> = {}) {
  const errors: Error[] = []
  const onError = (error: Error) => errors.push(error)
  const meter = createMeter({
    store: postgresStore(db),
    features: FEATURES,
    flushIntervalMs: 3_600_000,
    onError,
    ...options,
  })
  onTestFinished(meter.close)
  return { meter, errors, tenant: randomUUID() }
}

/** A pool of its own, as another process would have. */
export async function poolOn(url: string, driver: Driver, max?: number) {
  const { db, close } = await connect(url, driver, max)
  onTestFinished(close)
  return db
}

/** Runs `work` in a transaction, and leaves that open. */
export async function leaveOpen(db: TestDb, work: (tx: TestDb) => Promise<unknown>) {
  let end = (_commit: boolean) => {}
  let ended: Promise<unknown> = Promise.resolve()
  await new Promise<void>((worked, failed) => {
    ended = db
      .transaction(async (tx) => {
        await work(tx)
        const commit = await new Promise((decide) => {
          end = decide
          worked()
        })
        if (!commit) tx.rollback()
      })
      .catch(failed)
  })
  const finish = (commit: boolean) => async () => {
    end(commit)
    await ended
  }
  onTestFinished(finish(false))
  return { commit: finish(true), rollback: finish(false) }
}

export function times<Result>(length: number, call: (index: number) => Promise<Result>) {
  return Promise.all(Array.from({ length }, (_, index) => call(index)))
}

/** The rows of a Drizzle statement, whichever driver is beneath. */
export async function rowsOf(db: TestDb, statement: Parameters<TestDb['execute']>[0]) {
  const result = await db.execute(statement)
  return [...(Array.isArray(result) ? result : result.rows)]
}
