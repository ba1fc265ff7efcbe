import fc from 'fast-check'
import { expect, test } from 'vitest'
import { DAY_MS } from '../clock/day.js'
import { currentPeriod } from './resolve.js'
import { expectTiling } from './tiling.fixture.js'
import { calendarMonth, daily, weekly } from './utc.js'

const anyInstant = fc.oneof(fc.integer({ min: -1e14, max: 4e12 }), fc.integer({ min: -8e15, max: 8e15 }))

test.each([
  [calendarMonth(), '2024-02-29T23:59:59.999Z', '2024-02-01', '2024-03-01', 'calendar'],
  [calendarMonth(), '2025-12-01', '2025-12-01', '2026-01-01', 'calendar'],
  [calendarMonth(), '0050-01-31', '0050-01-01', '0050-02-01', 'calendar'],
  [daily(), '1969-12-31T23:59:59.999Z', '1969-12-31', '1970-01-01', 'daily'],
  [weekly(), '2026-01-04', '2025-12-29', '2026-01-05', 'weekly'],
  [weekly({ weekStart: 7 }), '2026-01-04', '2026-01-04', '2026-01-11', 'weekly'],
])('$0.name places $1', (source, instant, start, end, label) => {
  const period = { start: new Date(start), end: new Date(end), source: label }
  expect(currentPeriod(source, 'acme', new Date(instant))).toEqual(period)
})

test('months tile time, from midnight on the first', () => {
  fc.assert(
    fc.property(anyInstant, (ms) => {
      const { start, end } = expectTiling(calendarMonth, ms)
      expect(start.toISOString()).toMatch(/-01T00:00:00.000Z$/)
      expect(end.getUTCMonth()).toBe((start.getUTCMonth() + 1) % 12)
    }),
  )
})

test('days tile time, from midnight', () => {
  fc.assert(
    fc.property(anyInstant, (ms) => {
      const { start, end } = expectTiling(daily, ms)
      expect([Math.abs(start % DAY_MS), end - start]).toEqual([0, DAY_MS])
    }),
  )
})

test('weeks tile time, from midnight on their first day', () => {
  fc.assert(
    fc.property(anyInstant, fc.integer({ min: 1, max: 7 }), (ms, weekStart) => {
      const { start, end } = expectTiling(() => weekly({ weekStart }), ms)
      expect([Math.abs(start % DAY_MS), start.getUTCDay(), end - start]).toEqual([0, weekStart % 7, 7 * DAY_MS])
    }),
  )
})

test('changing a period that was handed out changes no later answer', () => {
  const source = calendarMonth()
  source.current('acme', new Date('2026-01-15')).start.setTime(0)
  expect(source.current('acme', new Date('2026-01-15')).start).toEqual(new Date('2026-01-01'))
})

test.each([0, 8, 1.5, '1'])('weekStart %o is refused', (weekStart) => {
  expect(() => weekly({ weekStart })).toThrow(expect.objectContaining({ code: 'invalid_config', option: 'weekStart' }))
})
