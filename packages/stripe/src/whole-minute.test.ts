import fc from 'fast-check'
import { expect, test } from 'vitest'
import { summaryRange, timestampFor } from './whole-minute.js'

const iso = (ms: number) => new Date(ms).toISOString()

test("usage is dated inside both its period and that period's summary range, at most 61 seconds early", () => {
  const starts = fc.integer({ min: Date.UTC(2026, 0), max: Date.UTC(2030, 0) })
  fc.assert(
    fc.property(starts, fc.integer({ min: 120_000, max: 600_000 }), fc.nat(), (start, length, offset) => {
      const [used, end] = [start + (offset % length), start + length]
      const dated = Date.parse(timestampFor({ timestamp: iso(used), periodStart: iso(start), periodEnd: iso(end) }))
      const { start_time, end_time } = summaryRange(new Date(start), new Date(end))
      expect([start_time % 60, end_time % 60]).toEqual([0, 0])
      expect(dated).toBeGreaterThanOrEqual(Math.max(start, start_time * 1000, used - 61_000))
      expect(dated).toBeLessThan(Math.min(end, end_time * 1000, used + 1))
      expect(summaryRange(new Date(end), new Date(end + length)).start_time).toBe(end_time)
    }),
  )
})

test.each([
  ['a calendar month', '2026-01-31T23:59:59.999Z', '2026-01-01T00:00:00.000Z', '2026-02-01T00:00:00.000Z'],
  ['a period within one minute', '2026-01-01T00:00:20.000Z', '2026-01-01T00:00:10.000Z', '2026-01-01T00:00:30.000Z'],
])('%s keeps its timestamps', (_, timestamp, periodStart, periodEnd) => {
  expect(timestampFor({ timestamp, periodStart, periodEnd })).toBe(timestamp)
})
