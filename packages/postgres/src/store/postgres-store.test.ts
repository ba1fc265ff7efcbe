import { describeStore } from '@meterstone/conformance/vitest'
import { withClock } from '@meterstone/core/testing'
import { DRIVERS } from '@meterstone/testbed'
import { sql } from 'drizzle-orm'
import { expect, it } from 'vitest'
import { meterstoneTables, postgresStore } from '../index.js'
import { meterOn, onDrivers, rowsOf, times } from '../meter.fixture.js'

onDrivers(DRIVERS, (database) => {
  describeStore('the store suite', { setup: () => ({ store: postgresStore(database.db) }) })

  it('field case "32-bit total": 1,500,000,000 twice is 3,000,000,000', async () => {
    const { meter, tenant } = meterOn(database.db)
    meter.track(tenant, 'calls', 1_500_000_000)
    await meter.flush()
    await meter.record(tenant, 'calls', 1_500_000_000, { id: 'a' })
    expect(await meter.usage(tenant, 'calls')).toMatchObject({ used: 3e9, exact: '3000000000' })
  })

  it('field case "fractions": 0.1 and 0.2 gigabytes are exactly 0.3', async () => {
    const { meter, tenant } = meterOn(database.db)
    meter.track(tenant, 'gb', 0.1)
    await meter.flush()
    await meter.record(tenant, 'gb', 0.2, { id: 'a' })
    expect(await meter.usage(tenant, 'gb')).toMatchObject({ used: 0.3, exact: '0.3' })
  })

  it('field case "dropped milliseconds": an event at .700 counts in a window that starts at .500', async () => {
    const edge = new Date('2026-01-15T12:00:00.500Z')
    const current = (_: unknown, now: Date) =>
      now < edge
        ? { start: new Date(0), end: edge, source: 'trial' }
        : { start: edge, end: new Date(8.64e15), source: 'paid' }
    const { meter, tenant } = meterOn(database.db, { periodSource: { name: 'plan', current } })
    const record = () => meter.record(tenant, 'calls', 1, { id: 'a', occurredAt: new Date('2026-01-15T12:00:00.700Z') })
    expect([await record(), await record()]).toMatchObject([{ period: { start: edge } }, { period: { start: edge } }])
    const usedAt = async (ms: number) =>
      (await meter.usage(tenant, 'calls', { at: new Date(edge.getTime() + ms) })).used
    expect([await usedAt(-1), await usedAt(0)]).toEqual([0, 1])
  })

  it('field case "aborted stream": hold 1,000, add 120, the work throws', async () => {
    const { meter, tenant } = meterOn(database.db)
    const aborted = meter.withQuota(tenant, 'calls', 1000, (hold) => {
      hold.add(120)
      throw new Error('aborted')
    })
    await expect(aborted).rejects.toThrow('aborted')
    expect(await meterOn(database.db).meter.usage(tenant, 'calls')).toMatchObject({ used: 120, held: 0 })
  })

  it('keeps keys, ids and properties as they were given, up to the longest', async () => {
    // Scattered characters, which Postgres cannot compress to fit its index.
    const longest = (length: number) =>
      String.fromCodePoint(...Array.from({ length }, (_, index) => 0x10000 + ((index * index * 7919) % 0xfffff)))
    const feature = longest(100)
    const { meter } = meterOn(database.db, { features: { [feature]: {} } })
    const texts = ['acme', 'Acme', ' acme ', 'a:b', `'"\\,{}$1`, 'NULL', '__proto__', 'é', 'e\u0301', longest(255)]
    const properties = { z: '\0', a: ['\ud800', 1e21] }
    for (const text of texts) meter.track(text, feature)
    await Promise.all([meter.flush(), ...texts.map((id) => meter.record(id, feature, 3, { id, properties }))])
    for (const text of texts) {
      await meter.correct(text, feature, 1, { id: 'c', of: text })
      await meter.withQuota(text, feature, 10, () => {})
      expect((await meter.usage(text, feature)).used).toBe(13)
    }
    const { events } = meterstoneTables()
    const rows = await database.db.select().from(events).where(sql`feature = ${feature} and corrects is null`)
    expect(rows.map((row) => [row.tenantKey, row.id, row.properties]).sort()).toEqual(
      texts.map((text) => [text, text, JSON.stringify(properties)]).sort(),
    )
  })

  it('writes concurrent events in one transaction', async () => {
    const { meter, tenant } = meterOn(database.db)
    await times(300, (id) => meter.record(tenant, 'calls', 1, { id: `${id}` }))
    const commits = sql`select count(*)::integer from meterstone.events where tenant_key = ${tenant} group by xmin::text`
    expect(await rowsOf(database.db, commits)).toEqual([{ count: 300 }])
  })

  it("reads dbNow from the database's running clock, unless time is frozen", async () => {
    await database.db.transaction(async (tx) => {
      const store = postgresStore(tx)
      const first = await store.dbNow()
      expect(Math.abs(first.getTime() - Date.now())).toBeLessThan(60_000)
      await expect.poll(store.dbNow).not.toEqual(first)
    })
    const frozen = new Date('2026-01-15T12:00:00.123Z')
    expect(await withClock(frozen, meterOn(database.db).meter.clock.dbNow)).toEqual(frozen)
  })
})

it('refuses a client that Drizzle does not wrap', () => {
  expect(() => postgresStore({ query() {} } as never)).toThrow(expect.objectContaining({ option: 'db' }))
})
