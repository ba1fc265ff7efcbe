import { travel, withClock } from '@meterstone/core/testing'
import { SERVER_DRIVERS } from '@meterstone/testbed'
import { sql } from 'drizzle-orm'
import { expect, it } from 'vitest'
import { meterOn, onDrivers, poolOn, rowsOf, times } from '../meter.fixture.js'

onDrivers(SERVER_DRIVERS, (database, driver) => {
  async function poolWith(settings: Record<string, string>) {
    const name = new URL(database.url).pathname.slice(1)
    await database.db.execute(sql.raw(`alter database ${name} reset all`))
    for (const [setting, value] of Object.entries(settings)) {
      await database.db.execute(sql.raw(`alter database ${name} set ${setting} = '${value}'`))
    }
    const db = await poolOn(database.url, driver)
    for (const [setting, value] of Object.entries(settings)) {
      expect(await rowsOf(db, sql`select current_setting(${setting}) as value`)).toEqual([{ value }])
    }
    return db
  }

  it.each(['Pacific/Kiritimati', 'America/Los_Angeles'])(
    'a session in %s changes no day or period',
    async (timezone) => {
      const db = await poolWith({ timezone, datestyle: 'German, DMY', extra_float_digits: '0', search_path: 'nowhere' })
      const { meter, tenant } = meterOn(db)
      await withClock(new Date('2026-01-31T23:59:59.999Z'), async () => {
        for (const quantity of [1, 10]) {
          const record = () =>
            meter.record(tenant, 'calls', quantity, { id: `${quantity}`, occurredAt: meter.clock.now() })
          const { period } = await record()
          expect(await record()).toEqual({ status: 'duplicate', period })
          await db.transaction((tx) => meter.record(tenant, 'calls', quantity, { id: `tx${quantity}`, tx }))
          await meter.withQuota(tenant, 'calls', quantity, () => {})
          meter.track(tenant, 'calls', quantity)
          await meter.flush()
          expect((await meter.usage(tenant, 'calls')).used).toBe(4 * quantity)
          travel({ ms: 1 })
        }
      })
      const days = await meter.history(tenant, 'calls', { from: '2026-01-30', to: '2026-02-03' })
      expect(days.map(({ used }) => used)).toEqual([0, 4, 40, 0])
    },
  )

  it.each(['read committed', 'repeatable read', 'serializable'])('a default of %s changes no race', async (level) => {
    const db = await poolWith({ default_transaction_isolation: level })
    const { tenant, meter: witness } = meterOn(db)
    const racers = Array.from({ length: 6 }, () => meterOn(db))
    const tally: Record<string, number> = {}
    const count = (outcome: string) => {
      tally[outcome] = (tally[outcome] ?? 0) + 1
    }
    await Promise.all(
      racers.map(async ({ meter }, racer) => {
        for (let round = 0; round < 10; round++) {
          const features = racer % 2 ? ['calls', 'gb'] : ['gb', 'calls']
          for (const feature of features) meter.track(tenant, feature)
          await Promise.all([
            meter.flush(),
            ...features.map(async (feature) =>
              count((await meter.record(tenant, feature, 1, { id: `${round}` })).status),
            ),
            times(2, () =>
              meter
                .withQuota(tenant, 'tokens', 1, () => 'granted')
                .catch((error) => error.code)
                .then(count),
            ),
          ])
        }
      }),
    )
    expect(tally).toEqual({ recorded: 20, duplicate: 100, granted: 100, quota_exceeded: 20 })
    expect(racers.flatMap(({ errors }) => errors)).toEqual([])
    expect(await witness.usage(tenant, 'calls')).toMatchObject({ used: 70 })
    expect(await witness.usage(tenant, 'tokens')).toMatchObject({ used: 100, held: 0 })
  })
})
