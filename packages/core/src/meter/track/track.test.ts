import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { createMeter, type Increment, InvalidUsageError, memoryStore, toDecimal } from '../../index.js'
import { travel, withClock } from '../../testing/index.js'
import { JANUARY, LAST_OF_JANUARY, setUp } from '../meter.fixture.js'

describe('track', () => {
  it('returns nothing, does no I/O, and flushes one sum for each counter', async () => {
    const { meter, network, stored } = setUp()
    expect(meter.track('acme', 'calls')).toBeUndefined()
    meter.track('acme', 'calls', 4n)
    meter.track('acme', 'gb', 0)
    expect(await stored()).toBe('0')
    expect(network.callsTo('flush')).toEqual([])
    await meter.flush()
    await meter.flush()
    expect(network.callsTo('flush')).toMatchObject([[{ seq: 1 }, [{ feature: 'calls', quantity: '5' }]]])
  })

  it('keeps usage in the period and day of its instant, however late the flush', () =>
    withClock(LAST_OF_JANUARY, async () => {
      const { meter, other, stored } = setUp()
      meter.track('acme', 'calls', 2)
      travel({ ms: 1 })
      meter.track('acme', 'calls', 5)
      travel({ ms: -1 })
      meter.track('acme', 'calls', 1)
      travel({ days: 90 })
      await meter.flush()
      expect([await stored('calls', JANUARY), await stored('calls', new Date('2026-02-01'))]).toEqual(['3', '5'])
      const days = await other.history('acme', 'calls', { from: '2026-01-31', to: '2026-02-02' })
      expect(days.map((day) => day.used)).toEqual([3, 5])
    }))

  it('starts a new sum at each quarter of an hour', () =>
    withClock(JANUARY, async () => {
      const { meter, network } = setUp()
      for (const ms of [0, 899_999, 1, -1]) {
        travel({ ms })
        meter.track('acme', 'calls')
      }
      await meter.flush()
      const sums = network.callsTo('flush')[0]?.[1] as Increment[]
      expect(sums.map(({ at, quantity }) => [at - JANUARY.getTime(), quantity])).toEqual([
        [899_999, '3'],
        [900_000, '1'],
      ])
    }))

  it('is never refused by a limit, nor is record', async () => {
    const { meter } = setUp()
    meter.track('acme', 'tokens', 150)
    await meter.record('acme', 'tokens', 150, { id: 'a' })
    expect(await meter.usage('acme', 'tokens')).toMatchObject({ used: 300, limit: 100, remaining: 0 })
  })

  it('sums exactly at any size, wherever the flushes fall', async () => {
    const quantity = fc.oneof(
      fc.nat().map((steps) => [steps / 1000, BigInt(steps)] as const),
      fc.maxSafeNat().map((whole) => [whole, BigInt(whole) * 1000n] as const),
      fc.bigInt(0n, 10n ** 60n).map((whole) => [whole, whole * 1000n] as const),
    )
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(quantity, fc.boolean())), async (calls) => {
        const meter = createMeter({ store: memoryStore(), features: { gb: { decimals: 3 } } })
        let total = 0n
        for (const [[value, thousandths], flush] of calls) {
          meter.track('acme', 'gb', value)
          total += thousandths
          if (flush) await meter.flush()
        }
        expect((await meter.usage('acme', 'gb')).exact).toBe(toDecimal(total * 10n ** 9n))
        await meter.close()
      }),
    )
  })

  it('stays exact when everyday quantities add up past 2^53', async () => {
    const { meter, stored } = setUp()
    for (let call = 0; call < 1001; call++) meter.track('acme', 'calls', 99_999_999_999_999)
    await meter.flush()
    expect(await stored()).toBe(String(1001n * 99_999_999_999_999n))
  })

  it('takes a quantity that is left out for 1, and refuses one that is undefined, as reserve and check do', async () => {
    const { meter } = setUp()
    meter.track('acme', 'calls')
    expect(() => meter.track('acme', 'calls', undefined)).toThrow('quantity undefined is not a number')
    await expect(meter.reserve('acme', 'calls', undefined)).rejects.toThrow(InvalidUsageError)
    await expect(meter.check('acme', 'calls', undefined)).rejects.toThrow(InvalidUsageError)
    expect(await meter.usage('acme', 'calls')).toMatchObject({ used: 1, held: 0 })
  })

  it('field case "NaN in a sum": 5, NaN and Infinity are two errors and a total of 5', async () => {
    const { meter, stored } = setUp()
    meter.track('acme', 'calls', 5)
    expect(() => meter.track('acme', 'calls', Number.NaN)).toThrow(InvalidUsageError)
    expect(() => meter.track('acme', 'calls', Number.POSITIVE_INFINITY)).toThrow(InvalidUsageError)
    await meter.flush()
    expect(await stored()).toBe('5')
  })
})

describe('a flush', () => {
  it('comes by itself, again and again', async () => {
    const { meter, stored } = setUp({ flushIntervalMs: 5 })
    for (const total of ['1', '2', '3']) {
      meter.track('acme', 'calls')
      await expect.poll(stored, { timeout: 10_000 }).toBe(total)
    }
  })

  it('covers what was tracked while an earlier one was in flight', async () => {
    const { meter, network, stored } = setUp()
    const flush = network.pause('flush', 'request')
    meter.track('acme', 'calls', 1)
    const first = meter.flush()
    await flush.reached
    meter.track('acme', 'calls', 10)
    const second = meter.flush()
    flush.resume()
    await second
    expect(await stored()).toBe('11')
    await first
  })

  it('adds nothing when it is repeated after a lost reply', async () => {
    const { meter, network, stored } = setUp()
    meter.track('acme', 'calls', 7)
    network.loseReply('flush')
    await expect(meter.flush()).rejects.toThrow('reply lost')
    meter.track('acme', 'calls', 1)
    await meter.flush()
    expect(await stored()).toBe('8')
  })

  it('sends many sums in bounded writes', async () => {
    const { meter, network } = setUp()
    for (let tenant = 0; tenant < 2500; tenant++) meter.track(tenant, 'calls')
    await meter.flush()
    expect(network.callsTo('flush').map(([, sums]) => (sums as Increment[]).length)).toEqual([1000, 1000, 500])
  })

  it('tells onEvent how it went', async () => {
    const events: unknown[] = []
    const { meter, network } = setUp({ onEvent: (event) => events.push(event) })
    meter.track('acme', 'calls')
    network.loseReply('flush')
    await meter.flush().catch(meter.flush)
    expect(events).toMatchObject([
      { type: 'flush_failed', counters: 1 },
      { type: 'flush', counters: 1 },
    ])
  })
})

describe('in an outage', () => {
  it('background flushes report to onError, and try again with no further call', async () => {
    const { meter, network, errors, stored } = setUp({ flushIntervalMs: 5 })
    network.isDown = true
    meter.track('acme', 'calls', 3)
    await expect.poll(() => errors.length, { timeout: 10_000 }).toBeGreaterThan(1)
    expect(errors[0]).toMatchObject({ code: 'flush_failed', cause: { message: 'store down' } })
    network.isDown = false
    await expect.poll(stored, { timeout: 10_000 }).toBe('3')
  })

  it('what is kept grows with the counters, not with the failed flushes', async () => {
    const { meter, network, stored } = setUp({ maxBufferedCounters: 1 })
    network.isDown = true
    for (let round = 0; round < 500; round++) {
      meter.track('acme', 'calls')
      await expect(meter.flush()).rejects.toThrow('store down')
    }
    network.isDown = false
    await meter.flush()
    expect(network.callsTo('flush').slice(500)).toMatchObject([
      [{ seq: 1 }, [{ quantity: '1' }]],
      [{ seq: 2 }, [{ quantity: '499' }]],
    ])
    expect(await stored()).toBe('500')
  })

  it('track throws past maxBufferedCounters, drops nothing, and has room again after a flush', async () => {
    const { meter, stored } = setUp({ maxBufferedCounters: 2 })
    meter.track('acme', 'calls')
    meter.track('acme', 'gb')
    expect(() => meter.track('acme', 'tokens')).toThrow(expect.objectContaining({ code: 'buffer_full' }))
    meter.track('acme', 'calls')
    await meter.flush()
    meter.track('acme', 'tokens')
    await meter.flush()
    expect([await stored('calls'), await stored('gb'), await stored('tokens')]).toEqual(['2', '1', '1'])
  })
})
