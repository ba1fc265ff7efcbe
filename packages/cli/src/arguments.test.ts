import { withClock } from '@meterstone/core/testing'
import { expect, it } from 'vitest'
import { eitherWay, parseCount, parseTime } from './arguments.js'

it.each([
  ['2026-01-31', '2026-01-31T00:00:00.000Z'],
  ['2026-01-31T12:00Z', '2026-01-31T12:00:00.000Z'],
  ['2026-01-31T23:00:00.5-05:00', '2026-02-01T04:00:00.500Z'],
])('reads the time %s', (text, iso) => expect(parseTime(text).toISOString()).toBe(iso))

it('counts days back from now', async () => {
  await withClock(new Date('2026-03-01T06:00:00Z'), async () => {
    expect(parseTime('30d').toISOString()).toBe('2026-01-30T06:00:00.000Z')
  })
})

it.each(['', '90', '-1d', '2026-02-30', '2026-13-01', '2026-01-31T12:00:00', '2026-01-31T25:00Z', '1/2/2026'])(
  'refuses the time %j',
  (text) => expect(() => parseTime(text)).toThrow('Give a UTC day'),
)

it.each(['', '0', '-1', '1.5', '1e3', '10x'])('refuses the count %j', (text) => {
  expect(() => parseCount(text)).toThrow('whole number')
})

it('takes a value by position or by flag, but not two values', () => {
  expect([eitherWay('--tenant', 'a'), eitherWay('--tenant', undefined, 'b')]).toEqual(['a', 'b'])
  expect(() => eitherWay('--tenant', 'a', 'b')).toThrow('Give only one')
})
