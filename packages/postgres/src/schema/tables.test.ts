import { createMeter } from '@meterstone/core'
import { hasServer, type Library } from '@meterstone/testbed'
import { and, eq, gte } from 'drizzle-orm'
import { drizzle } from 'drizzle-orm/node-postgres'
import { alias } from 'drizzle-orm/pg-core'
import pg from 'pg'
import { describe, expect, it, onTestFinished } from 'vitest'
import { hostOn, sharedDatabase } from '../drivers/hosts.fixture.js'
import { meterstoneTables } from '../index.js'

const shared = sharedDatabase()
const { periodUsage, dailyUsage, events, holds, destinations, items } = meterstoneTables()
const at = new Date('2026-02-03T23:59:59.120Z')
/** Each zone had an offset with seconds at the start, and is past the last `Date` or short of it at the end. */
const period = { start: new Date('0044-03-15T00:00:00Z'), end: new Date(8.64e15), source: 'always' }
const SETTINGS = [
  ['ISO, MDY', 'UTC'],
  ['German', 'Europe/Berlin'],
  ['SQL, DMY', 'Asia/Kolkata'],
  ['Postgres, MDY', 'America/St_Johns'],
]

async function hostWithUsage(library: Library) {
  const host = await hostOn(library, shared.url, { max: 1 })
  onTestFinished(host.close)
  const schema = `on ${library}`
  await host.migrate({ schema })
  const features = { gb: { decimals: 12 } }
  const periodSource = { name: 'always', current: () => period }
  const meter = createMeter({ store: host.store({ schema }), features, periodSource, flushOnExit: false })
  await meter.record('acme', 'gb', 0.000000000001, { id: 'a', occurredAt: at })
  await meter.reserve('acme', 'gb', 1)
  return { ...host, schema }
}

describe('field case "the host\'s settings change a reading"', () => {
  const counter = { tenantKey: 'acme', feature: 'gb', periodStart: period.start }
  const used = '0.000000000001'

  for (const driver of ['node-postgres', 'postgres.js 4', 'postgres.js 3', 'PGlite']) {
    it.skipIf(driver !== 'PGlite' && !hasServer)(`no DateStyle or time zone changes a value on ${driver}`, async () => {
      const { db, run, schema } = await hostWithUsage(`Drizzle on ${driver}` as Library)
      const tables = meterstoneTables({ schema })
      for (const [style, zone] of SETTINGS) {
        await run(`set datestyle = '${style}'`)
        await run(`set timezone = '${zone}'`)
        expect(await db.select().from(tables.periodUsage)).toEqual([{ ...counter, periodEnd: period.end, used }])
        expect(await db.select().from(tables.dailyUsage)).toEqual([
          { tenantKey: 'acme', feature: 'gb', day: '2026-02-03', used },
        ])
        expect(await db.select().from(tables.events).where(gte(tables.events.at, at))).toMatchObject([
          { ...counter, at, quantity: used, seq: 1n },
        ])
        expect(await db.select().from(tables.holds)).toMatchObject([counter])
        expect((await run('show datestyle'))[0].DateStyle).toContain(style.split(',')[0])
      }
    })
  }

  it.skipIf(!hasServer)("the host's parser for numeric leaves a decimal string", async () => {
    const { NUMERIC } = pg.types.builtins
    const usual = pg.types.getTypeParser(NUMERIC)
    pg.types.setTypeParser(NUMERIC, Number.parseFloat)
    onTestFinished(() => pg.types.setTypeParser(NUMERIC, usual))
    const db = drizzle(shared.admin.db as pg.Pool)
    for (const text of [used, '-0.00000015', '12.5', '1250000000000000000000']) {
      const { rows } = await db.execute(`select ${text}::numeric as value`)
      expect(periodUsage.used.mapFromDriverValue(rows[0].value)).toBe(text)
    }
  })
})

it.skipIf(!hasServer)('joins, aliases and subqueries go by the names of the tables', async () => {
  const db = drizzle(shared.admin.db as pg.Pool)
  const meter = createMeter({ store: shared.admin.store(), features: { calls: {} }, flushOnExit: false })
  await meter.record('acme', 'calls', 5, { id: 'a' })
  await meter.correct('acme', 'calls', 2, { id: 'less', of: 'a' })
  const original = alias(events, 'original')
  const days = db.select().from(dailyUsage).as('days')
  const rows = await db
    .select()
    .from(events)
    .innerJoin(original, eq(original.id, events.corrects))
    .innerJoin(
      periodUsage,
      and(eq(periodUsage.tenantKey, events.tenantKey), eq(periodUsage.periodStart, events.periodStart)),
    )
    .innerJoin(days, eq(days.tenantKey, events.tenantKey))
    .leftJoin(items, eq(items.tenantKey, events.tenantKey))
    .leftJoin(destinations, eq(destinations.id, items.destinationId))
  expect(rows).toMatchObject([
    { events: { id: 'less' }, original: { id: 'a' }, period_usage: { used: '3' }, days: { used: '3' }, items: null },
  ])
  expect(await db.select().from(original)).toHaveLength(2)
  expect([await db.$count(events), await db.$count(holds, eq(holds.tenantKey, 'acme'))]).toEqual([2, 0])
})
