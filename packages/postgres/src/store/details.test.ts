import { DRIVERS } from '@meterstone/testbed'
import { expect, it } from 'vitest'
import { postgresStore } from '../index.js'
import { meterOn, onDrivers } from '../meter.fixture.js'
import { foldEvents } from './fold.js'
import { rollUp } from './roll-up.js'

/** Scattered four-byte characters, which Postgres cannot compress to fit an index. */
const longest = (length: number, salt: number) =>
  String.fromCodePoint(...Array.from({ length }, (_, index) => 0x10000 + (((index + salt) ** 2 * 7919) % 0xfffff)))

onDrivers(DRIVERS, (database) => {
  it('counts the longest names and values, under eight limits, by every way of writing', async () => {
    const names = ['__proto__', 'constructor', `'"\\,{}$1`, ...[1, 2, 3, 4, 5].map((salt) => longest(100, salt))]
    const dimensions = Object.fromEntries(names.map((name, salt) => [name, longest(255, salt)]))
    const limits = Object.fromEntries(names.map((name) => [name, { limit: 10, per: names }]))
    const [tenant, feature] = [longest(255, 9), longest(100, 9)]
    const { meter } = meterOn(database.db, { features: { [feature]: { dimensions: names, limits } } })
    meter.track(tenant, feature, 4, { dimensions })
    await meter.record(tenant, feature, 3, { id: longest(255, 0), dimensions })
    await database.db.transaction((tx) => meter.correct(tenant, feature, 1, { id: 'a', of: longest(255, 0), tx }))
    await meter.correct(tenant, feature, 1, { id: 'b', at: new Date(), dimensions })
    await meter.withQuota(tenant, feature, 5, () => {}, { dimensions })
    expect(await meter.reserve(tenant, feature, 1, { dimensions })).toMatchObject({ allowed: false, used: 10 })
    const [group, ...others] = await meter.breakdown(tenant, feature, { groupBy: names, where: dimensions })
    expect([Object.entries(group.dimensions), group.used, others]).toEqual([Object.entries(dimensions), 10, []])
  })

  it("refuses a changed aggregation in a host's transaction, and leaves that usable", async () => {
    await meterOn(database.db, { features: { seats: { aggregation: 'max' } } }).meter.record('acme', 'seats', 5, {
      id: 'a',
    })
    const { meter, tenant } = meterOn(database.db, { features: { seats: {}, calls: {} } })
    await database.db.transaction(async (tx) => {
      const refused = meter.record(tenant, 'seats', 1, { id: 'a', tx })
      await expect(refused).rejects.toMatchObject({ option: 'features.seats.aggregation' })
      const zero = meterOn(database.db, { features: { seats: {} } }).meter.record(tenant, 'seats', 0, { id: 'a', tx })
      await expect(zero).rejects.toMatchObject({ option: 'features.seats.aggregation' })
      await meter.record(tenant, 'calls', 1, { id: 'a', tx })
    })
    const reader = meterOn(database.db, { features: { seats: {}, calls: {} } }).meter
    expect(await reader.usage(tenant)).toMatchObject({ seats: { used: 0 }, calls: { used: 1 } })
  })

  it('takes usage that was rolled up off its UTC date, in any zone', async () => {
    const features = { tokens: { dimensions: ['model'] }, visitors: { aggregation: 'unique' } }
    const { meter, tenant } = meterOn(database.db, { features })
    const at = (time: string) => ({ id: time, occurredAt: new Date(`2025-03-${time}Z`) })
    const dimensions = { model: 'large' }
    for (const time of ['02T20:00', '10T00:00']) {
      await meter.record(tenant, 'tokens', 10, { ...at(time), dimensions })
      await meter.record(tenant, 'visitors', time, at(time))
    }
    await rollUp(postgresStore(database.db).database, Date.parse('2025-03-09'))
    await meter.record(tenant, 'tokens', 300, { ...at('02T21:00'), dimensions })
    await meter.correct(tenant, 'tokens', 4, { id: 'a', of: '02T20:00' })
    await meter.correct(tenant, 'tokens', 100, { id: 'b', of: '02T21:00' })
    await meter.record(tenant, 'visitors', '02T20:00', at('01T01:00'))
    const inTokyo = async (feature: string, more = {}) => {
      const options = { from: '2025-03-01', to: '2025-03-04', timeZone: 'Asia/Tokyo', ...more }
      return (await meter.history(tenant, feature, options)).map(({ used }) => used)
    }
    expect(await inTokyo('tokens')).toEqual([0, 6, 200])
    expect(await inTokyo('tokens', { groupBy: ['model'] })).toEqual([6, 200])
    expect(await inTokyo('visitors')).toEqual([1, 0, 0])
  })

  it("moves a unique value to the day of a late event as soon as the host's transaction commits", async () => {
    const { meter, tenant } = meterOn(database.db, { features: { users: { aggregation: 'unique' } } })
    const record = (day: string, tx?) =>
      meter.record(tenant, 'users', 'ann', { id: day, occurredAt: new Date(day), tx })
    await record('2026-01-03')
    await database.db.transaction(async (tx) => [await record('2026-01-02', tx), await record('2026-01-01', tx)])
    for (const _ of ['unfolded', 'folded']) {
      const days = await meter.history(tenant, 'users', { from: '2026-01-01', to: '2026-01-04' })
      expect([
        days.map(({ used }) => used),
        (await meter.usage(tenant, 'users', { at: new Date('2026-01-01') })).used,
      ]).toEqual([[1, 0, 0], 1])
      await foldEvents(postgresStore(database.db).database)
    }
  })
})
