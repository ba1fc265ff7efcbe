import { travel, withClock } from '@meterstone/core/testing'
import { hasServer } from '@meterstone/testbed'
import { expect, it } from 'vitest'
import { postgresStore } from '../index.js'
import { meterOn, onDrivers } from '../meter.fixture.js'
import { sql } from '../sql/statement.js'
import { sweepHolds, sweepReceipts } from './sweep.js'

const START = new Date('2026-01-01')

onDrivers([hasServer ? 'postgres.js' : 'pglite'], (test) => {
  const rowsIn = (table: string) => postgresStore(test.db).database.query(sql.raw(`select from meterstone.${table}`))

  it('sweeps lapsed holds, and leaves live ones held', () =>
    withClock(START, async () => {
      const { meter, tenant } = meterOn(test.db)
      await meter.reserve(tenant, 'tokens', 60)
      travel({ seconds: 200 })
      await meter.reserve(tenant, 'tokens', 30)
      travel({ seconds: 100 })
      await sweepHolds(postgresStore(test.db).database)
      expect(await rowsIn('holds')).toHaveLength(1)
      expect(await meter.reserve(tenant, 'tokens', 71)).toMatchObject({ allowed: false, held: 30 })
    }))

  it("drops a meter's receipt when it closes with nothing ever spooled, or 30 days after its last write", () =>
    withClock(START, async () => {
      const [closed, abandoned] = [meterOn(test.db, { spool: false }).meter, meterOn(test.db).meter]
      for (const meter of [closed, abandoned]) meter.track('acme', 'calls')
      await Promise.all([closed.close(), abandoned.flush()])
      for (const left of [1, 0]) {
        travel({ days: 29 })
        await sweepReceipts(postgresStore(test.db).database, closed.clock.now().getTime())
        expect(await rowsIn('receipts')).toHaveLength(left)
      }
    }))

  it('lets go of old receipts as meters start, where nothing prunes', async () => {
    await test.db.execute(`
      insert into meterstone.receipts
      select 'last-' || n, 1, now() - n % 2 * interval '2 days' - interval '29 days' from generate_series(1, 40) as n`)
    const { meter, tenant } = meterOn(test.db)
    await meter.record(tenant, 'calls', 1, { id: 'a' })
    expect(await rowsIn("receipts where writer like 'last-%'")).toHaveLength(20)
    await test.db.execute('delete from meterstone.receipts')
  })

  it('sweeps the receipts of many processes in steps', async () => {
    await test.db.execute(`
      insert into meterstone.receipts select n, 1, now() - n % 2 * interval '31 days' from generate_series(1, 1200) as n`)
    const { database } = postgresStore(test.db)
    const left: number[] = []
    async function query(statement) {
      const rows = await database.query(statement)
      left.push((await rowsIn('receipts')).length)
      return rows
    }
    await sweepReceipts({ ...database, query }, Date.now())
    expect(left[0]).toBeGreaterThan(600)
    expect(left.at(-1)).toBe(600)
  })
})
