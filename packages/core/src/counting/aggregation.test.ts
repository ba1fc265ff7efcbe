import { expect, it } from 'vitest'
import { createMeter } from '../index.js'
import { granted, setUp } from '../meter/meter.fixture.js'
import { endOfTurn, machine } from '../meter/spool/spool.fixture.js'
import { travel, withClock } from '../testing/index.js'

const REFUSED = { code: 'invalid_config', option: 'features.seats.aggregation' }
const SUMS = { calls: {}, seats: {} }

/** Makes `seats` a peak of 5, and returns the way to read it. */
async function peakIn(store) {
  const meter = createMeter({ store, features: { calls: {}, seats: { aggregation: 'max' } }, spool: false })
  await meter.record('acme', 'seats', 5, { id: 'first' })
  return async () => Object.values(await meter.usage('acme')).map(({ used, held }) => `${used}+${held}`)
}

async function changedToSum() {
  const { meter, network } = setUp({ features: SUMS })
  return { meter, stored: await peakIn(network.inner) }
}

it('field case "daily peaks are summed": a peak of 1 on each of 30 days is 1', () =>
  withClock(new Date('2026-01-01'), async () => {
    const { meter, stored } = setUp({ features: { seats: { aggregation: 'max' } } })
    for (let day = 0; day < 30; day++) {
      meter.track('acme', 'seats', 1)
      if (day % 2) await meter.flush()
      travel({ days: 1 })
    }
    const days = await meter.history('acme', 'seats', { from: '2026-01-01', to: '2026-01-31' })
    expect([await stored('seats'), days.map(({ used }) => used)]).toEqual(['1', Array(30).fill(1)])
  }))

it.each(['flush', 'close'])('%s refuses a changed aggregation once, and stores the other features', async (call) => {
  const { meter, stored } = await changedToSum()
  meter.track('acme', 'seats', 100)
  meter.track('acme', 'calls', 3)
  await expect(meter[call]()).rejects.toMatchObject(REFUSED)
  await meter[call]()
  expect(await stored()).toEqual(['3+0', '5+0'])
})

it('an event or a reservation is refused without failing the others in its batch, and then track throws', async () => {
  for (const call of [
    (meter, name) => meter.record('acme', name, 1, { id: 'a' }),
    (meter, name) => meter.withQuota('acme', name, 1, () => {}),
  ]) {
    const { meter, stored } = await changedToSum()
    const results = await Promise.allSettled([call(meter, 'seats'), call(meter, 'calls')])
    expect(results).toMatchObject([{ reason: REFUSED }, { status: 'fulfilled' }])
    expect(await stored()).toEqual(['1+0', '5+0'])
    expect(() => meter.track('acme', 'seats')).toThrow(expect.objectContaining(REFUSED))
  }
})

it('a commit that is refused does not hold up the other features', async () => {
  const { meter, stored } = await changedToSum()
  const [ofNothing, other] = [
    await granted(meter.reserve('acme', 'seats', 0)),
    await granted(meter.reserve('acme', 'calls', 2)),
  ]
  await expect(ofNothing.commit(100)).rejects.toMatchObject(REFUSED)
  await other.commit()
  await meter.withQuota('acme', 'calls', 1, () => {})
  await meter.close()
  expect(await stored()).toEqual(['3+0', '5+0'])
})

it("a refusal does not keep the other features' periods from being refreshed", async () => {
  const { meter } = await changedToSum()
  await expect(meter.record('acme', 'seats', 1, { id: 'a' })).rejects.toMatchObject(REFUSED)
  await expect(meter.refreshPeriod('acme')).resolves.toBeUndefined()
})

it('a spool file with a changed aggregation is kept, and its other features are stored', async () => {
  const { start, database, takeForDead, files } = machine()
  const stored = await peakIn(database)
  const dead = start({ features: SUMS })
  dead.meter.track('acme', 'seats', 100)
  dead.meter.track('acme', 'calls', 3)
  await endOfTurn()
  takeForDead()
  const { meter, errors } = start()
  await meter.flush()
  expect([await stored(), errors, files().length]).toMatchObject([['3+0', '5+0'], [{ code: 'spool_kept' }], 1])
  await expect(dead.meter.close()).rejects.toMatchObject(REFUSED)
  expect(await stored()).toEqual(['3+0', '5+0'])
})
