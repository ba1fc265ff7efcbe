import { migrate, postgresStore } from '@meterstone/postgres'
import { type Database, type Driver, type LendSchema, openDatabase, schemaPool } from '@meterstone/testbed'
import { afterAll, beforeAll, onTestFinished } from 'vitest'
import { openSite } from './site.fixture.js'

/** Gives a suite one database, and returns the function that opens a site in an empty schema of it. */
export function sitesOn(driver?: Driver) {
  let database: Database
  let lend: LendSchema
  beforeAll(async () => {
    database = await openDatabase(driver)
    lend = schemaPool(database.db, (schema) => migrate(database.db, { schema }))
  })
  afterAll(() => database.close())
  return async (options?: Parameters<typeof openSite>[1], billing?: Parameters<typeof openSite>[2]) =>
    openSite(postgresStore(database.db, { schema: await lend(onTestFinished) }), options, billing)
}
