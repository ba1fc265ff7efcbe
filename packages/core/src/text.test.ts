import { expect, it } from 'vitest'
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
