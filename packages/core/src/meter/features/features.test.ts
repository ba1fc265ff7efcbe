import { expect, it } from 'vitest'
import { ConfigError, createMeter, daily, memoryStore } from '../../index.js'

const nine = [...'abcdefghi']
const make = (tokens) => () => createMeter({ store: memoryStore(), features: { tokens } })

it.each([
  ['dimensions', { dimensions: 'model' }],
  ['dimensions', { dimensions: nine }],
  ['dimensions', { dimensions: ['model', 'model'] }],
  ['dimensions', { dimensions: [''] }],
  ['dimensions', { dimensions: [1] }],
  ['dimensions', { dimensions: ['a\0'] }],
  ['dimensions', { dimensions: ['model'], aggregation: 'max' }],
  ['aggregation', { aggregation: 'average' }],
  ['decimals', { aggregation: 'unique', decimals: 1 }],
  ['limit', { limit: 1, limits: { default: { limit: 2 } } }],
  ['limits', { limits: [{ limit: 1 }] }],
  ['limits', { limits: Object.fromEntries(nine.map((name) => [name, { limit: 1 }])) }],
  ['limits', { limits: { '': { limit: 1 } } }],
  ['limits.a', { limits: { a: 5 } }],
  ['limits.a', { limits: { a: { limit: 1, period: 'day' } } }],
  ['limits.a.limit', { limits: { a: {} } }],
  ['limits.a.limit', { limits: { a: { limit: -1 } } }],
  ['limits.a.limit', { limits: { a: { limit: '1.5' } } }],
  ['limits.a.per', { limits: { a: { limit: 1, per: ['member'] } } }],
  ['limits.a.per', { dimensions: ['member'], limits: { a: { limit: 1, per: 'member' } } }],
  ['limits.a.periodSource', { limits: { a: { limit: 1, periodSource: daily } } }],
  ['limits.a.periodSource', { aggregation: 'latest', limits: { a: { limit: 1, periodSource: daily() } } }],
])('createMeter refuses a bad %s: %j', (option, tokens) => {
  expect(make(tokens)).toThrow(ConfigError)
  expect(make(tokens)).toThrow(`features.tokens.${option}`)
})

it('takes eight dimensions, and eight limits beside the default one', async () => {
  const dimensions = nine.slice(1)
  const limits = Object.fromEntries(dimensions.map((name) => [name, { limit: '2', per: [name] }]))
  const usage = await make({ dimensions, limit: 5, limits })().usage('acme', 'tokens')
  expect([Object.keys(usage.limits), usage.limit, usage.remaining]).toEqual([['default', ...dimensions], 5, 2])
})
