import fc from 'fast-check'
import { expect, test } from 'vitest'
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

test('windows that do not overlap, in any order, tile time with the months between them', () => {
  const anyInstant = fc.integer({ min: Date.parse('2026-01-01'), max: Date.parse('2026-07-01') })
  const anyWindows = fc.uniqueArray(anyInstant).chain((instants) => {
    const bounds = instants.toSorted((a, b) => a - b)
    return fc.shuffledSubarray(bounds.slice(1).map((end, index) => window(bounds[index], end)))
  })
  fc.assert(
    fc.property(anyWindows, anyInstant, (windows, ms) => {
      expectTiling(() => subscription({ windows: () => windows }), ms)
    }),
  )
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
