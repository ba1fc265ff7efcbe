import { hasServer } from '@meterstone/testbed'
import { sql } from 'drizzle-orm'
import { expect, it } from 'vitest'
import { meterOn, onDrivers, PATIENTLY, rowsOf } from '../meter.fixture.js'

const WRITES = 450

onDrivers([hasServer ? 'postgres.js' : 'pglite'], (database) => {
  const rowsIn = async (table: string) =>
    (await rowsOf(database.db, sql.raw(`select 1 from meterstone.${table}`))).length

  async function recordInTransactions() {
    const { meter, tenant } = meterOn(database.db)
    for (let id = 0; id < WRITES; id++) {
      await database.db.transaction((tx) => meter.record(tenant, 'calls', 1, { id: `${id}`, tx }))
    }
    await expect.poll(() => rowsIn('unfolded_events'), PATIENTLY).toBeLessThan(WRITES / 2)
    return () => meter.usage(tenant, 'calls')
  }

  it('a meter with no outbox, and no reader, grows no queue', async () => {
    const usage = await recordInTransactions()
    await expect.poll(() => rowsIn('new_events'), PATIENTLY).toBeLessThan(WRITES / 2)
    expect((await usage()).used).toBe(WRITES)
  })

  it('keeps word of every event while a destination takes events', async () => {
    await database.db.execute(`insert into meterstone.destinations (name, mode) values ('warehouse', 'events')`)
    await recordInTransactions()
    expect(await rowsIn('new_events')).toBeGreaterThanOrEqual(WRITES)
  })
})
