import { describe, expect, it } from 'vitest'
import { createMeter, daily, memoryStore } from '../index.js'
import { granted, JANUARY, setUp } from './meter.fixture.js'

describe('createMeter', () => {
  it.each([
    ['store', { store: undefined }],
    ['store', { store: {} }],
    ['features', { features: {} }],
    ['features', { features: ['calls'] }],
    ['features', { features: { ['x'.repeat(101)]: {} } }],
    ['features.a', { features: { a: null } }],
    ['features.a.limt', { features: { a: { limt: 5 } } }],
    ['features.a.limit', { features: { a: { limit: -1 } } }],
    ['features.a.decimals', { features: { a: { decimals: 13 } } }],
    ['tenantKey', { tenantKey: 'id' }],
    ['periodSource', { periodSource: daily }],
    ['clock', { clock: {} }],
    ['flushIntervalMs', { flushIntervalMs: 0 }],
    ['flushIntervalMs', { flushIntervalMs: 2 ** 31 }],
    ['flushInterval', { flushInterval: 5 }],
    ['maxBufferedCounters', { maxBufferedCounters: 1.5 }],
    ['holdSeconds', { holdSeconds: 59.9 }],
    ['flushOnExit', { flushOnExit: 'no' }],
    ['exitDeadlineMs', { exitDeadlineMs: Number.NaN }],
    ['waitUntil', { waitUntil: true }],
    ['spool', { spool: '/var/spool' }],
    ['spool.dir', { spool: { dir: '' } }],
    ['spool.folder', { spool: { folder: '/var/spool' } }],
    ['onError', { onError: console }],
    ['onEvent', { onEvent: null }],
  ])('names a bad %s', (option, options) => {
    const create = () => createMeter({ store: memoryStore(), features: { a: {} }, ...(options as object) })
    expect(create).toThrow(expect.objectContaining({ name: 'ConfigError', option }))
  })

  it('gives the whole tenant to tenantKey, the limit and the period source', async () => {
    type Org = { id: number; tokens: number }
    const asked: Org[] = []
    const current = (org: Org, now: Date) => {
      asked.push(org)
      return daily().current(org, now)
    }
    const meter = createMeter({
      store: memoryStore(),
      features: { tokens: { limit: (org) => org.tokens } },
      tenantKey: (org: Org) => org.id,
      periodSource: { name: 'spy', current },
      holdSeconds: 60.5,
    })
    expect(asked).toEqual([])
    meter.track({ id: 1, tokens: 5 }, 'tokens', 2)
    expect(await meter.usage({ id: 1, tokens: 9 }, 'tokens')).toMatchObject({ used: 2, limit: 9 })
    expect(meter.period({ id: 1, tokens: 0 }, JANUARY).start).toEqual(new Date('2026-01-15'))
    expect(asked.map((org) => org.tokens)).toEqual([5, 9, 0])
    await meter.close()
  })
})

describe('close', () => {
  it('stores what was tracked or being recorded, and then every call throws', async () => {
    const { meter, stored } = setUp()
    meter.track('acme', 'calls', 2)
    void meter.record('acme', 'calls', 3, { id: 'a' })
    await Promise.all([meter.close(), meter.close()])
    expect(await stored()).toBe('5')
    const closed = expect.objectContaining({ code: 'meter_closed' })
    expect(() => meter.track('acme', 'calls')).toThrow(closed)
    expect(() => meter.period('acme')).toThrow(closed)
    for (const call of ['record', 'correct', 'reserve', 'withQuota', 'usage', 'check', 'history', 'flush'] as const) {
      await expect(Reflect.apply(meter[call], meter, ['acme', 'calls'])).rejects.toThrow(closed)
    }
  })

  it('waits for a correction that is on its way, so that the pool can be ended next', async () => {
    const { meter, network, stored } = setUp()
    await meter.record('acme', 'calls', 3, { id: 'a' })
    const correction = network.pause('correct', 'request')
    void meter.correct('acme', 'calls', 1, { id: 'c', of: 'a' })
    const storedAtClose = meter.close().then(() => stored())
    await correction.reached
    // The memory store needs no timer, so a close that did not wait would have ended by the next turn.
    await new Promise(setImmediate)
    correction.resume()
    expect(await storedAtClose).toBe('2')
  })

  it('rejects in an outage, keeps the usage, and can be repeated', async () => {
    const { meter, network, stored } = setUp()
    meter.track('acme', 'calls', 2)
    network.loseReply('flush')
    await expect(meter.close()).rejects.toThrow('reply lost')
    await meter.close()
    expect(await stored()).toBe('2')
    expect(network.callsTo('forget')).toEqual([])
  })

  it('lets a hold that was granted before it be committed', async () => {
    const { meter, stored } = setUp()
    await meter.withQuota('acme', 'tokens', 1, () => {})
    const hold = await granted(meter.reserve('acme', 'tokens', 10))
    await meter.close()
    await hold.commit(4)
    expect(await stored('tokens')).toBe('5')
  })
})
