import { describe, expect, it, vi } from 'vitest'
import { ConfigError, EventConflictError, InvalidUsageError } from '../../index.js'
import { travel, withClock } from '../../testing/index.js'
import { JANUARY, setUp } from '../meter.fixture.js'

const january = { start: new Date('2026-01-01'), end: new Date('2026-02-01'), source: 'calendar' }

describe('record', () => {
  it('is stored when it resolves, and a repeat reports the original period', () =>
    withClock(JANUARY, async () => {
      const { meter, other, stored } = setUp()
      expect(await meter.record('acme', 'calls', 5, { id: 'a' })).toEqual({ status: 'recorded', period: january })
      travel({ days: 30 })
      expect(await other.record('acme', 'calls', 5n, { id: 'a' })).toEqual({ status: 'duplicate', period: january })
      expect([await stored('calls', JANUARY), await stored()]).toEqual(['5', '0'])
    }))

  it('identifies an event by tenant, feature and id', async () => {
    const { meter } = setUp()
    const results = await Promise.all([
      meter.record('acme', 'calls', 0, { id: 'a' }),
      meter.record('acme', 'gb', 0, { id: 'a' }),
      meter.record('Acme', 'calls', 0, { id: 'a' }),
      meter.record('acme', 'calls', 0, { id: 'a' }),
    ])
    expect(results.map(({ status }) => status)).toEqual(['recorded', 'recorded', 'recorded', 'duplicate'])
  })

  it('takes another quantity, or another explicit time, for a conflict', async () => {
    const { meter, stored } = setUp()
    const record = (quantity: number, occurredAt?: Date) =>
      meter.record('acme', 'calls', quantity, { id: 'a', occurredAt })
    expect(await record(5, JANUARY)).toEqual({ status: 'recorded', period: january })
    await expect(record(6, JANUARY)).rejects.toMatchObject({ code: 'event_conflict', tenantKey: 'acme', id: 'a' })
    await expect(record(5, new Date(JANUARY.getTime() + 1))).rejects.toThrow(EventConflictError)
    expect([await record(5), await record(5, JANUARY)]).toMatchObject([
      { status: 'duplicate' },
      { status: 'duplicate' },
    ])
    expect(await stored('calls', JANUARY)).toBe('5')
  })

  it('shares a commit among concurrent calls, of which a bad one fails alone', async () => {
    const { meter, network, stored } = setUp()
    const calls = Array.from({ length: 200 }, (_, id) => meter.record('acme', 'calls', 1, { id: `${id}` }))
    calls.push(meter.record('acme', 'calls', -1, { id: 'bad' }), meter.record('acme', 'calls', 2, { id: '0' }))
    const failures = (await Promise.allSettled(calls)).flatMap((call) =>
      call.status === 'rejected' ? call.reason : [],
    )
    expect(failures).toMatchObject([{ code: 'invalid_usage' }, { code: 'event_conflict' }])
    expect([network.callsTo('record').length, await stored()]).toEqual([1, '200'])
  })

  it('does not make a lone call wait for a timer', async ({ onTestFinished }) => {
    vi.useFakeTimers()
    onTestFinished(() => void vi.useRealTimers())
    expect(await setUp().meter.record('acme', 'calls', 1, { id: 'a' })).toMatchObject({ status: 'recorded' })
  })

  it('counts what it was given, whatever becomes of the arguments', async () => {
    const { meter, network, stored } = setUp()
    const options = { id: 'a', occurredAt: new Date(JANUARY), properties: { model: 'small' } }
    const recorded = meter.record('acme', 'calls', 1, options)
    options.occurredAt.setUTCFullYear(2020)
    options.properties.model = 'large'
    ;(await recorded).period.start.setTime(0)
    expect(network.callsTo('record')[0][0]).toMatchObject([{ at: JANUARY.getTime(), properties: '{"model":"small"}' }])
    expect(await stored('calls', JANUARY)).toBe('1')
  })

  it('refuses a transaction on the memory store, which could not roll it back', async () => {
    await expect(setUp().meter.record('acme', 'calls', 1, { id: 'a', tx: {} })).rejects.toThrow(ConfigError)
  })
})

describe('correct', () => {
  async function withEvent() {
    const context = setUp()
    await context.meter.record('acme', 'gb', 10, { id: 'a', occurredAt: JANUARY })
    const correct = (quantity: number, id: string, of = 'a') =>
      context.meter.correct('acme', 'gb', quantity, { id, of })
    return { ...context, correct }
  }

  it("takes usage back in its event's period and day, once", async () => {
    const { meter, correct } = await withEvent()
    expect(await correct(2.5, 'c')).toEqual({ status: 'recorded', period: january })
    expect(await correct(2.5, 'c')).toEqual({ status: 'duplicate', period: january })
    expect(await meter.history('acme', 'gb', { from: '2026-01-15', to: '2026-01-16' })).toMatchObject([{ used: 7.5 }])
    expect(await meter.record('acme', 'gb', 10, { id: 'a' })).toMatchObject({ status: 'duplicate' })
  })

  it('never takes back more than the event held', async () => {
    const { correct, stored } = await withEvent()
    await correct(6, 'c')
    await expect(correct(4.001, 'd')).rejects.toThrow('4.001 exceeds the 4 left')
    await correct(4, 'd')
    expect(await stored('gb', JANUARY)).toBe('0')
  })

  it('needs a recorded event that is not itself a correction', async () => {
    const { correct } = await withEvent()
    await correct(1, 'c')
    for (const of of ['missing', 'c', '']) await expect(correct(1, 'd', of)).rejects.toThrow(InvalidUsageError)
  })

  it('shares its ids with events', async () => {
    const { meter, correct } = await withEvent()
    await meter.record('acme', 'gb', 10, { id: 'b' })
    await correct(1, 'c')
    await expect(correct(2, 'c')).rejects.toThrow(EventConflictError)
    await expect(correct(1, 'c', 'b')).rejects.toThrow(EventConflictError)
    await expect(correct(10, 'b')).rejects.toThrow(EventConflictError)
    await expect(meter.record('acme', 'gb', 1, { id: 'c' })).rejects.toThrow(EventConflictError)
  })
})
