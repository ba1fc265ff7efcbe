import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createMeter, memoryStore } from '../index.js'
import { travel, withClock } from '../testing/index.js'
import { currentPeriod, periodContaining } from './resolve.js'
import { subscription } from './subscription.js'
import { expectTiling } from './tiling.fixture.js'

const window = (start, end) => ({ start: new Date(start), end: new Date(end) })
const source = subscription({ windows: (windows) => windows })
const current = (windows, instant) => currentPeriod(source, windows, new Date(instant))
const paid = window('2026-01-10', '2026-02-10')

test('the period is the first window that holds the instant', () => {
  const windows = [window('2025-12-10', '2026-01-10'), paid, window('2026-01-01', '2026-03-01')]
  expect(current(windows, '2026-01-10')).toEqual({ ...paid, source: 'subscription' })
})

test("a window's milliseconds are kept", () => {
  const precise = window('2026-01-10T00:00:00.500Z', '2026-02-10')
  expect(current([precise], '2026-01-10T00:00:00.700Z')).toEqual({ ...precise, source: 'subscription' })
  expect(current([precise], '2026-01-10T00:00:00.499Z').end).toEqual(precise.start)
})

test('outside every window it is the UTC month, cut short where it would overlap one', () => {
  expect(current([], '2026-01-15')).toEqual({ ...window('2026-01-01', '2026-02-01'), source: 'calendar' })
  expect(current([paid], '2026-01-05')).toMatchObject(window('2026-01-01', '2026-01-10'))
  expect(current([paid], '2026-02-10')).toMatchObject(window('2026-02-10', '2026-03-01'))
  const unsorted = [window('2026-02-25', '2026-02-26'), window('2026-02-20', '2026-02-21'), paid]
  expect(current(unsorted, '2026-02-15')).toMatchObject(window('2026-02-10', '2026-02-20'))
})

test('`containing` labels the month as a fallback', () => {
  expect(periodContaining(source, [paid], new Date('2025-06-15')).source).toBe('calendar_fallback')
  expect(periodContaining(source, [paid], paid.start).source).toBe('subscription')
})

test('usage before a late renewal has the start, and so the counter, of the renewed period', () => {
  const renewed = window('2026-02-10', '2026-03-10')
  expect(current([paid], '2026-02-11').start).toEqual(current([paid, renewed], '2026-02-12').start)
})

test("a period shares no Date with the tenant's window", () => {
  source.current([paid], paid.start).end.setTime(0)
  expect(paid.end).toEqual(new Date('2026-02-10'))
})

test.each([
  ['2026-01-28T23:59:59.999Z', '2026-02-01'],
  ['2026-01-29', '2026-03-01'],
  ['2026-01-31T23:59:59.999Z', '2026-03-01'],
  ['2026-02-01', '2026-03-01'],
  ['2026-02-26', '2026-04-01'],
  ['2028-02-26', '2028-03-01'],
  ['2026-12-31', '2027-02-01'],
])('after a window that ends at %s, the next period runs to %s, and months follow', (end, next) => {
  const windows = [window('2026-01-01', end)]
  expect(current(windows, end)).toMatchObject(window(end, next))
  expect(current(windows, Date.parse(next) - 1)).toMatchObject(window(end, next))
  expect(current(windows, next).start).toEqual(new Date(next))
})

test('a renewal that is known only in the next month brings no second quota', () =>
  withClock(new Date('2026-01-31T23:40Z'), async () => {
    const windows = [window('2026-01-01T23:30Z', '2026-01-31T23:30Z')]
    const periodSource = subscription({ windows: () => windows })
    const meter = createMeter({ store: memoryStore(), features: { tokens: { limit: 100 } }, periodSource })
    const ask = (quantity) => meter.withQuota('acme', 'tokens', quantity, () => 'granted').catch(({ code }) => code)
    expect(await ask(30)).toBe('granted')
    travel(new Date('2026-02-01T00:10Z'))
    expect(await ask(100)).toBe('quota_exceeded')
    windows.push(window('2026-01-31T23:30Z', '2026-02-28T23:30Z'))
    expect(await ask(70)).toBe('granted')
    expect((await meter.usage('acme', 'tokens')).used).toBe(100)
    await meter.close()
  }))

describe('whatever the windows', () => {
  const THREE_DAYS = 3 * 86_400_000
  const RUNS = { numRuns: 1000 }
  const anyOffset = fc.oneof(
    fc.constantFrom(-THREE_DAYS - 1, -THREE_DAYS, -1, 0, 1),
    fc.integer({ min: -THREE_DAYS, max: THREE_DAYS }),
    fc.integer({ min: 0, max: 10 * THREE_DAYS }),
  )
  const anyInstant = fc.tuple(fc.nat(6), anyOffset).map(([month, offset]) => Date.UTC(2026, month) + offset)
  const anyWindows = fc.uniqueArray(anyInstant).chain((instants) => {
    const bounds = instants.toSorted((a, b) => a - b)
    return fc.shuffledSubarray(bounds.slice(1).map((end, index) => window(bounds[index], end)))
  })

  test('if they do not overlap, they tile time with the periods between them, in any order', () => {
    fc.assert(
      fc.property(anyWindows, anyInstant, (windows, ms) => {
        const edges = windows.flatMap(({ start, end }) => [start - 1, +end])
        for (const instant of [ms, ...edges]) expectTiling(() => subscription({ windows: () => windows }), instant)
      }),
      RUNS,
    )
  })

  test('adding one moves no earlier instant to another counter', () => {
    fc.assert(
      fc.property(anyWindows, anyInstant, ([added, ...known], ms) => {
        fc.pre(added !== undefined)
        const earlier = Math.min(ms, added.start - 1)
        const before = current(known, earlier)
        const end = new Date(Math.min(before.end, added.start))
        expect(current([...known, added], earlier)).toEqual({ ...before, end })
      }),
      RUNS,
    )
  })

  test('usage in the three days after the last has the counter of its renewal', () => {
    fc.assert(
      fc.property(anyWindows, fc.oneof(fc.constant(THREE_DAYS), fc.nat(THREE_DAYS)), (windows, lateMs) => {
        fc.pre(windows.length > 0)
        const renewal = Math.max(...windows.map(({ end }) => end))
        expect(current(windows, renewal + lateMs).start).toEqual(new Date(renewal))
      }),
      RUNS,
    )
  })
})

test.each([
  ['no list', undefined, 'not_an_object'],
  ['a window in place of a list', paid, 'not_an_object'],
  ['a missing window', [null], 'not_an_object'],
  ['a window without an end', [{ start: paid.start }], 'missing_key'],
  ['a window in Unix seconds', [{ start: 1768003200, end: 1770681600 }], 'not_a_date'],
  ['an inverted window', [window('2026-02-10', '2026-01-10')], 'inverted'],
])('%s is an error, not a fall back to the month', (_, windows, reason) => {
  expect(() => current(windows, '2026-01-15')).toThrow(expect.objectContaining({ source: 'subscription', reason }))
})

test('an async list is named as a promise, and its rejection is handled', () => {
  expect(() => current(Promise.reject(new Error('no such tenant')), '2026-01-15')).toThrow('a promise')
})

test('`windows` must be a function', () => {
  expect(() => subscription({ windows: [paid] })).toThrow(expect.objectContaining({ option: 'windows' }))
})
