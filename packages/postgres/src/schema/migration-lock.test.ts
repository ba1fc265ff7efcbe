import { hasServer } from '@meterstone/testbed'
import { describe, expect, it } from 'vitest'
import { drizzleDriver } from '../drivers/drizzle.js'
import { holdOpen, proxiedHost, sharedDatabase, skipTime } from '../drivers/hosts.fixture.js'
import { sql } from '../sql/statement.js'
import { withMigrationLock } from './migration-lock.js'

const shared = sharedDatabase()

describe.skipIf(!hasServer)('a migration', () => {
  it.each(['pg_try_advisory', 'create table'])('ends in time after silence at %s', async (text) => {
    const { proxy, migrate } = await proxiedHost('node-postgres', shared.url)
    const skip = skipTime()
    const silence = proxy.silenceAfter(text)
    const silenced = expect(migrate({ schema: text.slice(-5) })).rejects.toThrow('no answer within 30 seconds')
    await silence
    await skip(30_000)
    await silenced
  })

  it('waits its turn behind another for longer than the deadline', async () => {
    const { migrate } = await proxiedHost('node-postgres', shared.url)
    const endOther = await holdOpen(
      shared.admin,
      `select pg_advisory_xact_lock(hashtext('meterstone'), hashtext('turn'))`,
    )
    const skip = skipTime()
    const migrating = migrate({ schema: 'turn' })
    for (let step = 0; step < 8; step++) {
      await shared.admin.run('select pg_sleep(0.02)')
      await skip(5000)
    }
    await endOther()
    expect(await migrating).toMatchObject({ from: 0 })
  })

  it("is free of its role's statement_timeout, and does not wait long for a lock", async () => {
    const { db } = await proxiedHost('Drizzle on node-postgres', `${shared.url}?statement_timeout=5000`)
    const settings = await withMigrationLock(drizzleDriver(db), 'any', ({ query }) =>
      query(sql`select current_setting('statement_timeout') as statement, current_setting('lock_timeout') as lock`),
    )
    expect(settings).toEqual([{ statement: '0', lock: '2s' }])
  })
})
