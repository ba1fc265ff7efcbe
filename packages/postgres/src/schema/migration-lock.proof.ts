import { hasServer, type Library, startProxy } from '@meterstone/testbed'
import { describe, it } from 'vitest'
import { drizzleDriver } from '../drivers/drizzle.js'
import { hostOn, sharedDatabase } from '../drivers/hosts.fixture.js'
import { sql } from '../sql/statement.js'
import { withMigrationLock } from './migration-lock.js'

const shared = sharedDatabase()

describe.skipIf(!hasServer).concurrent('a migration', () => {
  async function migrator(driver: string, max: number, { onTestFinished, task }) {
    const proxy = await startProxy(`${shared.url}?statement_timeout=1000`)
    const host = await hostOn(`Drizzle on ${driver}` as Library, proxy.url, { max })
    onTestFinished(() => proxy.close().then(host.close))
    const run = (text: string) =>
      withMigrationLock(drizzleDriver(host.db), task.id, ({ query, takeLong }) =>
        takeLong(async () => void (await query(sql.raw(text)))),
      )
    return { ...host, proxy, migrate: run }
  }

  it.for([
    ['node-postgres', 10],
    ['node-postgres', 1],
    ['postgres.js 4', 2],
    ['postgres.js 3', 2],
  ] as const)('may work for longer than the deadline on %s with a pool of %i', async ([driver, max], context) => {
    const { migrate } = await migrator(driver, max, context)
    await context.expect(migrate('select pg_sleep(38)::text')).resolves.toBeUndefined()
  })

  it.for(['node-postgres', 'postgres.js 4', 'postgres.js 3'])(
    'tells silence from work on %s',
    async (driver, context) => {
      const { migrate, proxy } = await migrator(driver, 10, context)
      void proxy.silenceAfter('pg_sleep')
      await context.expect(migrate('select pg_sleep(1)::text')).rejects.toThrow('no answer within 30 seconds')
    },
  )

  it("lets others through while a host's transaction is in its way, and says so in the end", async (context) => {
    const { migrate } = await migrator('node-postgres', 10, context)
    const { admin } = shared
    await admin.run('create table in_use ()')
    await admin.transaction(async (tx) => {
      await tx.query('select from in_use')
      let failure: Error | undefined
      void migrate('drop table in_use').catch((error) => {
        failure = error
      })
      while (!failure) await admin.run(`set local lock_timeout = '5s'; select from in_use; select pg_sleep(0.1)`)
      context
        .expect(failure)
        .toMatchObject({ driverCode: '55P03', message: context.expect.stringContaining('open transaction') })
    })
  })

  it('goes through once that transaction has ended', async (context) => {
    const { migrate } = await migrator('node-postgres', 10, context)
    await shared.admin.run('create table used_briefly ()')
    const { migrating } = await shared.admin.transaction(async (tx) => {
      await tx.query('select from used_briefly')
      const migrating = migrate('drop table used_briefly')
      await tx.query('select pg_sleep(4)')
      return { migrating }
    })
    await migrating
    context.expect(await shared.admin.run(`select to_regclass('used_briefly') as found`)).toEqual([{ found: null }])
  })
})
