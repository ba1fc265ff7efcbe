import { SERVER_DRIVERS, startProxy } from '@meterstone/testbed'
import { drizzle } from 'drizzle-orm/node-postgres'
import { Pool } from 'pg'
import { expect, it, onTestFinished } from 'vitest'
import { postgresStore } from '../index.js'
import { onDrivers, poolOn } from '../meter.fixture.js'
import { sql } from '../sql/statement.js'
import { databaseOf } from '../store/postgres-store.js'

onDrivers(SERVER_DRIVERS, (database, driver) => {
  it.each(['begins', 'runs'])('a connection that is cut as a transaction %s costs the pool nothing', async (moment) => {
    const proxy = await startProxy(database.url)
    onTestFinished(proxy.close)
    // Without a listener on each client, which our own transactions must not need.
    const barePool = () => {
      const pool = new Pool({ connectionString: proxy.url, max: 1 }).on('error', () => {})
      onTestFinished(() => pool.end())
      return drizzle(pool)
    }
    const db = driver === 'node-postgres' ? barePool() : await poolOn(proxy.url, driver, 1)
    const ask = (before = () => {}) =>
      databaseOf(postgresStore(db)).transaction((query) => {
        before()
        return query(sql`select 1 as one`)
      })
    await ask()
    if (moment === 'begins') proxy.down()
    await expect(ask(proxy.down)).rejects.toThrow()
    proxy.up()
    expect(await ask()).toEqual([{ one: 1 }])
  })
})
