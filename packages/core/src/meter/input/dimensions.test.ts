import { expect, it } from 'vitest'
import { createMeter, EventConflictError, InvalidUsageError } from '../../index.js'
import { granted, setUp } from '../meter.fixture.js'

const features = {
  calls: {},
  tokens: { dimensions: ['model', 'region'] },
  seats: { aggregation: 'max' },
  users: { aggregation: 'unique' },
}
const RANGE = { from: '2026-01-01', to: '2026-01-02' }
const rows = (groups) => groups.map(({ dimensions, used }) => [...Object.values(dimensions), used])

it.each([
  [{ modle: 'large' }, '"modle"'],
  [{ modle: undefined }, '"modle"'],
  [{ model: '' }, '"model"'],
  [{ model: 5 }, '"model"'],
  [{ model: 'a'.repeat(256) }, '"model"'],
  [{ model: 'a\0' }, '"model"'],
  [{ model: '\ud800' }, '"model"'],
  [['large'], 'must be an object'],
  [new Map([['model', 'large']]), 'must be an object'],
])('every call refuses the dimensions %j, and counts nothing', async (dimensions, cause) => {
  const { meter } = setUp({ features })
  const hold = await granted(meter.reserve('acme', 'tokens', 5))
  const calls = [
    async () => meter.track('acme', 'tokens', 1, { dimensions }),
    () => meter.record('acme', 'tokens', 1, { id: 'a', dimensions }),
    () => meter.correct('acme', 'tokens', 1, { id: 'a', at: new Date(), dimensions }),
    () => meter.reserve('acme', 'tokens', 1, { dimensions }),
    () => meter.withQuota('acme', 'tokens', 1, () => {}, { dimensions }),
    () => meter.withQuota('acme', 'tokens', 1, (running) => running.add(1, { dimensions })),
    () => hold.commit([{ quantity: 1 }, { quantity: 1, dimensions }]),
    () => meter.check('acme', 'tokens', 1, { dimensions }),
    () => meter.usage('acme', { dimensions }),
    () => meter.history('acme', 'tokens', { ...RANGE, where: dimensions }),
  ]
  for (const call of calls) {
    await expect(call()).rejects.toMatchObject({ code: 'invalid_usage', message: expect.stringContaining(cause) })
  }
  expect(await meter.usage('acme', 'tokens')).toMatchObject({ used: 0, held: 5 })
})

it.each([
  ['dimensions', async (meter) => meter.track('acme', 'calls', 1, { dimensions: { model: 'large' } })],
  ['dimensions', async (meter) => meter.track('acme', 'seats', 1, { dimensions: { model: 'large' } })],
  ['quantity', async (meter) => meter.track('acme', 'seats')],
  ['value', async (meter) => meter.track('acme', 'users', 7)],
  ['value', (meter) => meter.record('acme', 'users', '', { id: 'a' })],
  ['tenant', async (meter) => meter.track('', 'users', 'ann')],
  ['deliver', (meter) => meter.record('acme', 'calls', 1, { id: 'a', deliver: 'no' })],
  ['feature', (meter) => meter.reserve('acme', 'seats', 1)],
  ['feature', (meter) => meter.withQuota('acme', 'users', 1, () => {})],
  ['feature', (meter) => meter.correct('acme', 'seats', 1, { id: 'a', of: 'b' })],
  ['of', (meter) => meter.correct('acme', 'calls', 1, { id: 'a', of: 'b', at: new Date() })],
  ['of', (meter) => meter.correct('acme', 'calls', 1, { id: 'a' })],
  ['at', (meter) => meter.correct('acme', 'calls', 1, { id: 'a', at: '2026-01-01' })],
  ['dimensions', (meter) => meter.correct('acme', 'tokens', 1, { id: 'a', of: 'b', dimensions: {} })],
  ['groupBy', (meter) => meter.breakdown('acme', 'tokens', {})],
  ['groupBy', (meter) => meter.breakdown('acme', 'tokens', { groupBy: ['modle'] })],
  ['limit', (meter) => meter.breakdown('acme', 'tokens', { groupBy: [], limit: 0 })],
])('a bad %s is named, and counts nothing (%#)', async (field, call) => {
  const { meter } = setUp({ features })
  await expect(call(meter)).rejects.toSatisfy((error) => error instanceof InvalidUsageError && error.field === field)
  expect(Object.values(await meter.usage('acme')).map(({ used, held }) => used + held)).toEqual([0, 0, 0, 0])
})

it('field case "an event lacks its dimension": eu 5, us 3 and no region 2 are three groups and a total of 10', async () => {
  const { meter } = setUp({ features })
  meter.track('acme', 'tokens', 5, { dimensions: { region: 'eu' } })
  await meter.record('acme', 'tokens', 3, { id: 'a', dimensions: { region: 'us' } })
  await meter.record('acme', 'tokens', 1, { id: 'b' })
  meter.track('acme', 'tokens', 1, { dimensions: { region: undefined, model: null } })
  const largest = async (limit?) => rows(await meter.breakdown('acme', 'tokens', { groupBy: ['region'], limit }))
  expect(await largest()).toEqual([
    ['eu', 5],
    ['us', 3],
    [null, 2],
  ])
  expect([await largest(1), (await meter.usage('acme', 'tokens')).used]).toEqual([[['eu', 5]], 10])
})

it('dimensions can be reordered, added and removed', async () => {
  const { network } = setUp()
  const deploy = (...dimensions) => {
    const limits = { each: { limit: 100, per: dimensions.filter((name) => name !== 'c') } }
    return createMeter({ store: network.inner, features: { tokens: { dimensions, limits } } })
  }
  const record = (meter, id, dimensions) => meter.record('acme', 'tokens', 1, { id, dimensions })
  const [first, reordered, added, removed] = [deploy('a', 'b'), deploy('b', 'a'), deploy('c', 'a', 'b'), deploy('a')]
  await record(first, '1', { a: 'x', b: 'y' })
  for (const meter of [reordered, added]) {
    expect((await record(meter, '1', { b: 'y', a: 'x' })).status).toBe('duplicate')
    await expect(record(meter, '1', { a: 'y', b: 'x' })).rejects.toThrow(EventConflictError)
    expect((await meter.usage('acme', 'tokens', { dimensions: { a: 'x', b: 'y' } })).limits.each.used).toBe(1)
  }
  expect((await record(removed, '1', { a: 'x' })).status).toBe('duplicate')
  await record(added, '2', { a: 'x', c: 'z' })
  expect(rows(await added.breakdown('acme', 'tokens', { groupBy: ['c'] }))).toEqual([
    ['z', 1],
    [null, 1],
  ])
  expect(rows(await removed.breakdown('acme', 'tokens', { groupBy: ['a'] }))).toEqual([['x', 2]])
})

it.each(['__proto__', 'constructor', 'toString', '0'])(
  '%s can name a feature, a dimension and a limit',
  async (name) => {
    const { meter } = setUp({
      features: { [name]: { dimensions: [name], limits: { [name]: { limit: 5, per: [name] } } } },
    })
    const dimensions = { [name]: name }
    meter.track('acme', name, 1)
    meter.track('acme', name, 2, { dimensions })
    await meter.withQuota('acme', name, 3, (hold) => hold.add(3, { dimensions: {} }), { dimensions })
    for (const _ of ['unflushed', 'stored']) {
      expect((await meter.reserve('acme', name, 1, { dimensions })).refusedBy).toEqual({ feature: name, limit: name })
      expect(rows(await meter.breakdown('acme', name, { groupBy: [name] }))).toEqual([
        [name, 5],
        [null, 1],
      ])
      expect((await meter.usage('acme', { dimensions }))[name].limits[name].used).toBe(5)
      await meter.flush()
    }
  },
)
