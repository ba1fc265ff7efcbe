import { expect, it, vi } from 'vitest'
import { calendarMonth, createMeter, daily, QuotaExceededError, weekly } from '../../index.js'
import { travel, withClock } from '../../testing/index.js'
import { granted, JANUARY, setUp } from '../meter.fixture.js'

const perDay = (limit) => ({ limit, periodSource: daily() })
const withTokens = (tokens) => setUp({ features: { tokens } })

/** How many of `calls` reservations of one were granted. */
async function take(meter, calls: number, options?) {
  let taken = 0
  for (let call = 0; call < calls; call++) {
    await meter
      .withQuota('acme', 'tokens', 1, () => taken++, options)
      .catch((error) => expect(error).toBeInstanceOf(QuotaExceededError))
  }
  return taken
}

it('field case "refusals use up the other limit": of 31 calls in a day 10 are granted, and the month shows 10', () =>
  withClock(new Date('2026-01-01'), async () => {
    const { meter } = withTokens({ limit: 30, limits: { daily: perDay(10) } })
    expect(await take(meter, 31)).toBe(10)
    expect(await meter.usage('acme', 'tokens')).toMatchObject({ used: 10, held: 0, limit: 30, remaining: 0 })
    travel({ days: 1 })
    expect(await meter.usage('acme', 'tokens')).toMatchObject({
      used: 10,
      remaining: 10,
      limits: { daily: { used: 0 } },
    })
  }))

it(`field case "a member's limit is ignored": with 5 each and 10 for the team, three members get 5, 5 and 0`, async () => {
  const { meter } = withTokens({ dimensions: ['member'], limit: 10, limits: { each: { limit: 5, per: ['member'] } } })
  const ask = (member) => take(meter, 6, { dimensions: { member } })
  expect([await ask('ann'), await ask('bob'), await ask('cy')]).toEqual([5, 5, 0])
})

it('the limit that refuses is the one whose period ends last, and then the first declared', () =>
  withClock(JANUARY, async () => {
    const limits = { daily: perDay(5), z: { limit: 8, per: ['member'] }, a: { limit: 7 } }
    const { meter } = withTokens({ dimensions: ['member'], limits, limit: 9 })
    const refusing = async (quantity) => (await meter.reserve('acme', 'tokens', quantity)).refusedBy.limit
    expect(await Promise.all([6, 8, 9, 10].map(refusing))).toEqual(['daily', 'a', 'z', 'default'])
  }))

it("a refusal and its error have the refusing limit's figures, and a failed check the tenant's", () =>
  withClock(JANUARY, async () => {
    const { meter } = withTokens({ limit: 100, limits: { daily: perDay(10) } })
    meter.track('acme', 'tokens', 50)
    travel({ days: 1 })
    meter.track('acme', 'tokens', 4)
    await granted(meter.reserve('acme', 'tokens', 3))
    const refusedBy = { feature: 'tokens', limit: 'daily' }
    const period = { start: new Date('2026-01-16'), end: new Date('2026-01-17') }
    const figures = { refusedBy, used: 4, exact: '4', held: 3, limit: 10, remaining: 3, period }
    expect(await meter.reserve('acme', 'tokens', 4)).toMatchObject({ allowed: false, ...figures })
    await expect(meter.withQuota('acme', 'tokens', 4, () => {})).rejects.toMatchObject(figures)
    expect(await meter.check('acme', 'tokens', 4)).toMatchObject({ refusedBy, used: 54, limit: 100, remaining: 3 })
  }))

it('a limit function is given only the dimensions in `per`, and may return a string or null', async () => {
  const limit = vi.fn(async (_, { member }) => (member === 'ann' ? '2' : null))
  const { meter } = withTokens({ dimensions: ['member', 'model'], limits: { each: { limit, per: ['member'] } } })
  expect([await take(meter, 3, { dimensions: { member: 'ann', model: 'large' } }), await take(meter, 3)]).toEqual([
    2, 3,
  ])
  expect([limit.mock.calls[0], limit.mock.lastCall]).toEqual([
    ['acme', { member: 'ann' }],
    ['acme', { member: null }],
  ])
})

it("a limit added later counts the whole period if it is on the meter's periods, and otherwise from then on", async () => {
  const { meter, network } = withTokens({ dimensions: ['member'] })
  await meter.record('acme', 'tokens', 7, { id: 'a' })
  const limits = {
    whole: { limit: 10 },
    monthly: { limit: 10, periodSource: calendarMonth() },
    daily: perDay(10),
    each: { limit: 10, per: ['member'] },
  }
  const later = createMeter({ store: network.inner, features: { tokens: { dimensions: ['member'], limits } } })
  await later.correct('acme', 'tokens', 2, { id: 'b', of: 'a' })
  expect(await take(later, 6)).toBe(5)
  expect(Object.values((await later.usage('acme', 'tokens')).limits).map(({ used }) => used)).toEqual([10, 10, 5, 5])
})

it("takes weeks that are named again for the meter's own", async () => {
  const { network } = withTokens({})
  const weeks = (limits) =>
    createMeter({ store: network.inner, periodSource: weekly(), features: { tokens: { limits } } })
  await weeks({}).record('acme', 'tokens', 7, { id: 'a' })
  const later = weeks({ week: { limit: 10, periodSource: weekly({ weekStart: 1 }) } })
  expect((await later.usage('acme', 'tokens')).remaining).toBe(3)
})
