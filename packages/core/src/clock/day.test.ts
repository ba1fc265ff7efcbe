import fc from 'fast-check'
import { expect, test } from 'vitest'
import { DAY_MS, dayNumber, formatDay, parseDay } from './day.js'

test("an instant's day, written and read back, is the midnight before it", () => {
  fc.assert(
    fc.property(fc.integer({ min: Date.parse('0001-01-01'), max: Date.parse('9999-12-31') }), (ms) => {
      expect(parseDay(formatDay(ms))).toBe(dayNumber(ms) * DAY_MS)
    }),
  )
})

test.each(['2026-02-29', '2026-13-01', '2026-1-1', '0000-01-01', '2026-01-01T00:00Z', '', new Date(0), undefined])(
  '%o is not a day',
  (day) => expect(parseDay(day)).toBeNaN(),
)
