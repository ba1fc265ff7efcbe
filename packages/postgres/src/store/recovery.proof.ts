import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { sql } from 'drizzle-orm'
import { expect, it, onTestFinished } from 'vitest'
import { migrate, postgresStore } from '../index.js'
import { meterOn, onDrivers, poolOn, times } from '../meter.fixture.js'

const DYING = fileURLToPath(new URL('dying.fixture.mjs', import.meta.url))

onDrivers(['postgres.js'], (database, driver) => {
  async function die(ending: string) {
    const [tenant, dir] = [randomUUID(), join(process.env.METERSTONE_SPOOL_DIR, randomUUID())]
    const job = JSON.stringify({ url: database.url, driver, tenant, ending })
    const child = spawn(process.execPath, [DYING, job], { env: { METERSTONE_SPOOL_DIR: dir }, stdio: 'ignore' })
    onTestFinished(() => void child.kill('SIGKILL'))
    await once(child, 'exit')
    return { tenant, spool: { dir }, files: () => (existsSync(dir) ? readdirSync(dir) : []) }
  }

  it.each(['kill', 'kill at start', 'exit', 'exit listener', 'exception', 'thread'])(
    'after the ending "%s", new meters that race store what was left, once',
    async (ending) => {
      const { tenant, spool, files } = await die(ending)
      expect(files()).not.toEqual([])
      const usages = await times(3, async () => {
        const { meter } = meterOn(await poolOn(database.url, driver), { spool })
        await meter.flush()
        return meter.usage(tenant, 'calls')
      })
      expect([usages, files()]).toMatchObject([Array(3).fill({ used: 1007, held: 0 }), []])
    },
  )

  it.each(['kill', 'kill at start'])('after a %s, a schema that was made again gets nothing', async (ending) => {
    const { tenant, spool, files } = await die(ending)
    await database.db.execute(sql`drop schema meterstone cascade`)
    await migrate(database.db)
    const { meter, errors } = meterOn(database.db, { spool })
    await meter.flush()
    expect(await meter.usage(tenant, 'calls')).toMatchObject({ used: 0 })
    expect([files().length > 0, errors[0]]).toMatchObject([true, { code: 'spool_kept' }])
  })

  it('a copy of the tables has another id, and refuses what was meant for the original', async () => {
    const { recovery } = postgresStore(database.db)
    const { id } = await recovery.identify()
    await migrate(database.db, { schema: 'copy' })
    await database.db.execute(sql`update copy.identity set id = (select id from meterstone.identity)`)
    const copy = postgresStore(database.db, { schema: 'copy' }).recovery
    expect((await copy.identify()).id).not.toBe(id)
    await expect(copy.recover({ database: id, writer: 'w', sums: [], anyAge: false })).rejects.toThrow('made again')
  })
})
