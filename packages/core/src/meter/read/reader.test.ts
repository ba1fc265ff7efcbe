import { describe, expect, it } from 'vitest'
import { InvalidPeriodError, InvalidUsageError, type Meter } from '../../index.js'
import { travel, withClock } from '../../testing/index.js'
import { granted, JANUARY, setUp } from '../meter.fixture.js'

const MONTH = { from: '2026-01-01', to: '2026-02-01' }
const period = { start: new Date(MONTH.from), end: new Date(MONTH.to), source: 'calendar' }

async function readEveryWay(meter: Meter) {
  const [usage, check, days] = await Promise.all([
    meter.usage('acme', 'tokens'),
    meter.check('acme', 'tokens'),
    meter.history('acme', 'tokens', MONTH),
  ])
  return [usage.used, check.used, days.reduce((sum, day) => sum + day.used, 0), usage.held]
}

it('usage has every field, with and without a limit', () =>
  withClock(JANUARY, async () => {
    const { meter } = setUp()
    meter.track('acme', 'tokens', 30)
    meter.track('acme', 'gb', 2.5)
    await meter.reserve('acme', 'tokens', 20)
    const limited = { used: 30, exact: '30', held: 20, limit: 100, remaining: 50, period }
    expect(await meter.usage('acme', 'tokens')).toEqual({ ...limited, limits: { default: limited } })
    expect(await meter.usage('acme', 'gb')).toEqual({
      used: 2.5,
      exact: '2.5',
      held: 0,
      limit: null,
      remaining: null,
      period,
      limits: {},
    })
    travel({ days: 30 })
    expect(await meter.usage('acme', 'tokens')).toMatchObject({ used: 0, remaining: 100 })
    expect(await meter.usage('acme', 'tokens', { at: JANUARY })).toMatchObject({ used: 30, period })
    await expect(meter.usage('acme', 'tokens', { at: new Date(Number.NaN) })).rejects.toThrow(InvalidPeriodError)
  }))

it('check asks about 1 by default, and holds nothing', async () => {
  const { meter } = setUp()
  meter.track('acme', 'tokens', 99)
  expect(await meter.check('acme', 'tokens')).toMatchObject({ allowed: true, remaining: 1 })
  expect(await meter.check('acme', 'tokens', 2)).toMatchObject({ allowed: false, held: 0 })
})

it('history has each day up to but not including `to`, zeros too', () =>
  withClock(new Date('2028-02-29T00:00Z'), async () => {
    const { meter } = setUp()
    meter.track('acme', 'gb', 0.5)
    travel({ days: 1 })
    meter.track('acme', 'gb', 9)
    expect(await meter.history('acme', 'gb', { from: '2028-02-28', to: '2028-03-01' })).toEqual([
      { day: '2028-02-28', used: 0, exact: '0' },
      { day: '2028-02-29', used: 0.5, exact: '0.5' },
    ])
    expect(await meter.history('acme', 'gb', { from: '2028-02-29', to: '2028-02-29' })).toEqual([])
  }))

it.each([
  ['2026-02-30', '2026-03-05'],
  ['2026-1-1', '2026-03-05'],
  ['2026-03-05', '2026-03-04'],
  ['0001-01-01', '9999-01-01'],
])('history refuses %s to %s', async (from, to) => {
  await expect(setUp().meter.history('acme', 'gb', { from, to })).rejects.toThrow(InvalidUsageError)
})

describe.each([
  ['tracked', 'flush'],
  ['committed', 'applyHolds'],
] as const)('%s usage is read once', (kind, method) => {
  /** Returns a function that starts the write of 7 tokens. */
  async function prepare(meter: Meter) {
    if (kind === 'tracked') {
      meter.track('acme', 'tokens', 7)
      return meter.flush
    }
    const hold = await granted(meter.reserve('acme', 'tokens', 50))
    return () => hold.commit(7)
  }

  it.each(['request', 'reply'] as const)('while the %s of its write is on the way', (leg) =>
    withClock(JANUARY, async () => {
      const { meter, network } = setUp()
      const write = await prepare(meter)
      const paused = network.pause(method, leg)
      const written = write()
      await paused.reached
      meter.track('acme', 'tokens', 1)
      expect(await readEveryWay(meter)).toEqual([8, 8, 8, 0])
      paused.resume()
      await written
      expect(await readEveryWay(meter)).toEqual([8, 8, 8, 0])
    }),
  )

  it.each(['request', 'reply'] as const)('after the %s of its write was lost', (leg) =>
    withClock(JANUARY, async () => {
      const { meter, network } = setUp()
      const write = await prepare(meter)
      if (leg === 'reply') network.loseReply(method)
      else network.isDown = true
      await expect(write()).rejects.toThrow()
      network.isDown = false
      expect(await readEveryWay(meter)).toEqual([7, 7, 7, 0])
      await meter.flush()
      expect(await readEveryWay(meter)).toEqual([7, 7, 7, 0])
    }),
  )

  it.each(['request', 'reply'] as const)('when the write and a close overtake the %s of the read', async (leg) => {
    const { meter, network } = setUp()
    const write = await prepare(meter)
    network.isDown = true
    await expect(write()).rejects.toThrow()
    network.isDown = false
    const paused = network.pause('readCounters', leg)
    const read = meter.usage('acme', 'tokens')
    await paused.reached
    await meter.flush()
    const closed = meter.close()
    paused.resume()
    expect(await read).toMatchObject({ used: 7, held: 0 })
    await closed
  })
})
