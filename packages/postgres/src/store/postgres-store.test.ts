import { describeStore } from '@meterstone/conformance/vitest'
import { type Database, DRIVERS, hasServer, openDatabase } from '@meterstone/testbed'
import { afterAll, beforeAll, describe } from 'vitest'
import { migrate, postgresStore } from '../index.js'

for (const driver of DRIVERS) {
  describe.skipIf(driver !== 'pglite' && !hasServer)(driver, () => {
    let database: Database
    beforeAll(async () => {
      database = await openDatabase(driver)
      await migrate(database.db)
    })
    afterAll(() => database.close())

    describeStore('the store suite', { setup: () => ({ store: postgresStore(database.db) }) })
  })
}
