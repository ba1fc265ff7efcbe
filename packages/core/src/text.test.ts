import { expect, it } from 'vitest'
import { createMeter, memoryStore, subscription } from './index.js'
import { checkOptionalFunction, checkOptions } from './options.js'
import { messageOf, show } from './text.js'

it.each([
  ['5', '"5"'],
  [5n, '5n'],
  [{ password: 'secret' }, 'an object'],
  [['secret'], 'an array'],
  [new Date(Number.NaN), 'an invalid Date'],
  ['a\u202eb', '"a\\u202eb"'],
  ['x'.repeat(1000), `"${'x'.repeat(120)}…"`],
])('names value %# briefly and safely', (value, shown) => {
  expect(show(value)).toBe(shown)
})

it('finds something to say of whatever was thrown', () => {
  const refused = Object.assign(new AggregateError([]), { code: 'ECONNREFUSED' })
  const unreadable = Object.defineProperty(new Error(), 'message', { get: () => JSON.parse('{') })
  expect([refused, unreadable, undefined].map(messageOf)).toEqual(['ECONNREFUSED', 'an unreadable error', 'undefined'])
})

it.each<[string, (secret: never) => unknown]>([
  ['options', (secret) => checkOptions('options', secret, [])],
  ['a function', (secret) => checkOptionalFunction('onError', secret)],
  ['a store', (store) => createMeter({ store, features: { calls: {} } })],
  ['a period source', (periodSource) => createMeter({ store: memoryStore(), features: { calls: {} }, periodSource })],
  ['windows', (windows) => subscription({ windows })],
])('does not quote a string that stands in place of %s', (_, call) => {
  expect(() => call('postgres://app:hunter2@localhost/app' as never)).toThrow(/^(?!.*hunter2).* a string(\.|$)/)
})
