import { expect, test } from 'vitest'
import { checkDescription } from './description.js'

const good = {
  maxBatch: 1,
  idempotencyHorizonSeconds: 0,
  timestampWindow: { pastSeconds: 0.5, futureSeconds: 0 },
  supports: ['event'],
}

test('returns a frozen copy', () => {
  const copy = checkDescription('d', good)
  expect(copy).toEqual(good)
  expect([copy, copy.timestampWindow, copy.supports, good.supports].map(Object.isFrozen)).toEqual([
    true,
    true,
    true,
    false,
  ])
})

test('keeps a limit on digits, and invents none', () => {
  expect(checkDescription('d', { ...good, maxDigits: 15 }).maxDigits).toBe(15)
  expect(checkDescription('d', good)).not.toHaveProperty('maxDigits')
})

test.each([
  ['d', null],
  ['d', Promise.resolve(good)],
  ['d.maxBatch', { ...good, maxBatch: 1.5 }],
  ['d.idempotencyHorizonSeconds', { ...good, idempotencyHorizonSeconds: Number.POSITIVE_INFINITY }],
  ['d.timestampWindow', { ...good, timestampWindow: 60 }],
  ['d.timestampWindow.pastSeconds', { ...good, timestampWindow: { pastSeconds: -1, futureSeconds: 0 } }],
  ['d.timestampWindow.futureSeconds', { ...good, timestampWindow: { pastSeconds: 1 } }],
  ['d.supports', { ...good, supports: [] }],
  ['d.supports', { ...good, supports: ['window'] }],
  ['d.maxDigits', { ...good, maxDigits: 0 }],
  ['d.maxDigits', { ...good, maxDigits: 1.5 }],
  ['d.maxDigits', { ...good, maxDigits: '15' }],
])('names a bad %s', (option, description) => {
  expect(() => checkDescription('d', description)).toThrow(expect.objectContaining({ code: 'invalid_config', option }))
})
