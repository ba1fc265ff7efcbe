import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { QuotaExceededError, type RunningHold } from '../../index.js'
import { travel, withClock } from '../../testing/index.js'
import { granted, JANUARY, setUp } from '../meter.fixture.js'

it.each<[string, (hold: RunningHold) => unknown, number]>([
  ['the reservation, if nothing is declared', () => {}, 40],
  ['the sum of the chunks', (hold) => [hold.add(1), hold.add(2n)], 3],
  ['the last total', (hold) => [hold.add(1), hold.setTotal(140)], 140],
  ['chunks after a total', (hold) => [hold.setTotal(5), hold.add(1)], 6],
  ['a total of zero', (hold) => hold.setTotal(0), 0],
])('counts %s, and returns the result', async (_, declare, used) => {
  const { meter, other } = setUp()
  const held = await meter.withQuota('acme', 'tokens', 40, async (hold) => {
    declare(hold)
    return (await other.usage('acme', 'tokens')).held
  })
  expect(held).toBe(40)
  expect(await other.usage('acme', 'tokens')).toMatchObject({ used, held: 0 })
})

describe.each([undefined, null, Number.NaN])('field case "a reply without a figure is free", with %s', (missing) => {
  it.each<[string, (hold: RunningHold) => unknown, number]>([
    ['as the total, the estimate', (hold) => hold.setTotal(missing), 40],
    ['in every chunk, the estimate', (hold) => [hold.add(missing), hold.add(missing)], 40],
    ['in some chunks, the others', (hold) => [hold.add(missing), hold.add(3), hold.add(missing)], 3],
    ['as the total of chunks, the chunks', (hold) => [hold.add(3), hold.setTotal(missing)], 3],
  ])('%s counts, the reply is kept, and onError is told once', async (_, declare, used) => {
    const { meter, stored, errors } = setUp()
    expect(await meter.withQuota('acme', 'tokens', 40, (hold) => [declare(hold), 'reply'][1])).toBe('reply')
    expect([await stored('tokens'), errors]).toMatchObject([`${used}`, [{ code: 'usage_missing' }]])
  })
})

it('throws the fields of usage without running work that does not fit', async () => {
  const { meter } = setUp()
  const work = vi.fn()
  const error = await meter.withQuota('acme', 'tokens', 101, work).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(QuotaExceededError)
  expect(error).toMatchObject({ code: 'quota_exceeded', allowed: false, ...(await meter.usage('acme', 'tokens')) })
  expect(work).not.toHaveBeenCalled()
})

it('does not run the work when the store is down', async () => {
  const { meter, network } = setUp()
  const work = vi.fn()
  network.isDown = true
  await expect(meter.withQuota('acme', 'tokens', 1, work)).rejects.toThrow('store down')
  expect(work).not.toHaveBeenCalled()
})

it('counts nothing for work that throws before it declares anything', async () => {
  const { meter, other } = setUp()
  await expect(meter.withQuota('acme', 'tokens', 40, (hold) => hold.add(-1))).rejects.toThrow('negative')
  expect(await other.usage('acme', 'tokens')).toMatchObject({ used: 0, held: 0 })
})

it('refuses a declaration after the work has returned, rather than lose it in silence', async () => {
  const hold = await setUp().meter.withQuota('acme', 'tokens', 40, (running) => running)
  expect(() => hold.add(1)).toThrow(expect.objectContaining({ code: 'hold_ended' }))
})

it('returns the result when only the commit fails, and retries that by itself', async () => {
  const { meter, network, errors, stored } = setUp({ flushIntervalMs: 5 })
  const result = await meter.withQuota('acme', 'tokens', 40, (hold) => {
    hold.setTotal(25)
    network.isDown = true
    return 'done'
  })
  expect([result, errors[0]]).toMatchObject(['done', { code: 'flush_failed' }])
  network.isDown = false
  await expect.poll(() => stored('tokens'), { timeout: 10_000 }).toBe('25')
})

it('renews its hold through an outage, and stops when the work ends', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const { meter, other, network } = setUp({ holdSeconds: 60 })
  await meter.withQuota('acme', 'tokens', 100, async () => {
    network.isDown = true
    await vi.advanceTimersByTimeAsync(50_000)
    network.isDown = false
    await vi.advanceTimersByTimeAsync(600_000)
    expect(await other.usage('acme', 'tokens')).toMatchObject({ held: 100 })
  })
  const calls = network.callsTo('applyHolds').length
  await vi.advanceTimersByTimeAsync(600_000)
  expect(network.callsTo('applyHolds')).toHaveLength(calls)
})

it('reports a hold that lapsed under its work, and still counts the work', () =>
  withClock(JANUARY, async () => {
    const { meter, errors, stored } = setUp()
    await meter.withQuota('acme', 'tokens', 40, async () => {
      travel({ hours: 1 })
      await expect.poll(() => errors, { timeout: 10_000 }).toMatchObject([{ code: 'hold_lapsed' }])
    })
    expect(await stored('tokens')).toBe('40')
  }))

it.each(['its own batch', 'a commit before it'])(
  'gives up in time on %s, and holds nothing when that lands',
  async (stalled) => {
    vi.useFakeTimers()
    onTestFinished(() => void vi.useRealTimers())
    const { meter, other, network } = setUp()
    const earlier = await granted(meter.reserve('acme', 'tokens', 10))
    network.isDown = stalled !== 'its own batch'
    await earlier.commit(7).catch(() => {})
    network.isDown = false

    const paused = network.pause('applyHolds', 'reply')
    const work = vi.fn()
    const failure = meter.withQuota('acme', 'tokens', 40, work).catch((error) => error.code)
    await vi.advanceTimersByTimeAsync(30_000)
    expect(await failure).toBe('store_failed')
    paused.resume()
    await meter.close()
    await meter.close()
    expect(work).not.toHaveBeenCalled()
    expect(await other.usage('acme', 'tokens')).toMatchObject({ used: 7, held: 0 })
    const reserved = network.callsTo('applyHolds').flatMap(([batch]) => batch.reservations)
    expect(reserved).toHaveLength(stalled === 'its own batch' ? 2 : 1)
  },
)

it('stores more commits than fit one write before it decides a reservation', async () => {
  const { meter } = setUp({ features: { tokens: { limit: 2500 } } })
  const holds = await Promise.all(Array.from({ length: 2500 }, () => granted(meter.reserve('acme', 'tokens'))))
  const next = meter.reserve('acme', 'tokens', 2500)
  await Promise.all(holds.map((hold) => hold.release()))
  expect(await next).toMatchObject({ allowed: true })
})
