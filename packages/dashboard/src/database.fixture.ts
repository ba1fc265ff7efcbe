import { type Database, type Driver, openDatabase } from '@meterstone/testbed'
import { afterAll, beforeAll } from 'vitest'
import { openSite } from './site.fixture.js'

/** Gives a suite one database, and returns the function that opens a site in it. */
export function sitesOn(driver?: Driver) {
  let database: Database
  beforeAll(async () => {
    database = await openDatabase(driver)
  })
  afterAll(() => database.close())
  return (options?: Parameters<typeof openSite>[1], billing?: Parameters<typeof openSite>[2]) =>
    openSite(database.db, options, billing)
}
