import { describe, expect, test } from 'vitest'
import { ConfigError, MeterstoneError } from '../errors.js'
import { InvalidPeriodError } from './invalid-period-error.js'
import { currentPeriod, currentPlacer, periodContaining } from './resolve.js'
import { spanSource } from './span-source.js'
import { calendarMonth } from './utc.js'

const start = new Date('2026-01-01')
const end = new Date('2026-02-01')
const now = new Date('2026-01-15')
const january = { start, end, source: 'mine' }
const answering = (answer) => ({ name: 'mine', current: () => answer })

const WAYS_TO_ASK = {
  currentPeriod,
  periodContaining,
  track: (source, tenant, instant) => currentPlacer(source)(tenant, tenant, instant.getTime()),
}

describe.each(Object.entries(WAYS_TO_ASK))('%s', (_, ask) => {
  test.each([
    ['nothing', undefined, 'not_an_object'],
    ['null', null, 'not_an_object'],
    ['text', '2026-01', 'not_an_object'],
    ['a pair', [start, end], 'not_an_object'],
    ['a promise', Promise.resolve(january), 'not_an_object'],
    ['no start', { end, source: 'mine' }, 'missing_key'],
    ['no end', { start, source: 'mine' }, 'missing_key'],
    ['no label', { start, end }, 'missing_key'],
    ["Temporal's ZonedDateTime", { ...january, start: { timeZoneId: 'Europe/Berlin' } }, 'not_utc'],
    ["Luxon's DateTime", { ...january, end: { zoneName: 'Europe/Berlin' } }, 'not_utc'],
    ['a bound as text', { ...january, start: '2026-01-01' }, 'not_a_date'],
    ['a bound as a number', { ...january, end: end.getTime() }, 'not_a_date'],
    ['a null bound', { ...january, end: null }, 'not_a_date'],
    ['an invalid Date', { ...january, end: new Date('soon') }, 'not_a_date'],
    ['swapped bounds', { ...january, start: end, end: start }, 'inverted'],
    ['an empty period', { ...january, start: now, end: now }, 'inverted'],
    ['a period that ends at the instant', { ...january, end: now }, 'not_containing'],
    ['a period that starts just after it', { ...january, start: new Date(now.getTime() + 1) }, 'not_containing'],
  ])('refuses %s', (_, period, reason) => {
    expect(() => ask(answering(period), 'acme', now)).toThrow(
      expect.objectContaining({
        name: 'InvalidPeriodError',
        code: 'invalid_period',
        message: expect.stringMatching(/^mine /),
        source: 'mine',
        tenantKey: 'acme',
        period,
        instant: now,
        reason,
      }),
    )
  })

  test('accepts a period that starts at the instant', () => {
    expect(Number(ask(answering(january), 'acme', start).start)).toBe(start.getTime())
  })

  test('refuses an invalid instant', () => {
    expect(() => ask(calendarMonth(), 'acme', new Date('soon'))).toThrow(InvalidPeriodError)
  })

  test('leaves no unhandled rejection behind an async source', () => {
    const source = { name: 'mine', current: () => Promise.reject(new Error('no such tenant')) }
    expect(() => ask(source, 'acme', now)).toThrow('a promise')
  })

  test.each([
    [new ConfigError('anchor', 'must be a valid Date, not null'), 'anchor must be'],
    [new MeterstoneError('no_plan', 'no plan'), 'no plan'],
    [new TypeError('two\nlines'), 'two\\u000alines'],
    ['a bare string', 'a bare string'],
    [undefined, 'undefined'],
  ])('names the tenant for whom a source throws %s', (cause, said) => {
    const source = spanSource('mine', () => {
      throw cause
    })
    expect(() => ask(source, 'acme', now)).toThrow(
      expect.objectContaining({
        code: 'invalid_period',
        tenantKey: 'acme',
        cause,
        message: expect.stringContaining(said),
      }),
    )
  })

  test.each([
    [{ start: 0, end: Number.POSITIVE_INFINITY, source: 'mine' }, 'not_a_date'],
    [{ start: -9e15, end: 2e12, source: 'mine' }, 'not_a_date'],
    [{ start: 0, end: 2e12 }, 'missing_key'],
    [{ start: 0, end: 1, source: 'mine' }, 'not_containing'],
  ])('refuses the span %o', (span, reason) => {
    const source = spanSource('mine', () => span)
    expect(() => ask(source, 'acme', now)).toThrow(expect.objectContaining({ reason }))
  })

  test('cuts a fractional span to whole milliseconds', () => {
    const source = spanSource('mine', () => ({ start: 10.5, end: 2e12, source: 'mine' }))
    expect(Number(ask(source, 'acme', now).start)).toBe(10)
  })

  test('asks the new `current` of a copied source', () => {
    const source = { ...calendarMonth(), current: () => january, containing: undefined }
    expect(ask(source, 'acme', now).source).toBe('mine')
  })
})

test('only periodContaining asks `containing`', () => {
  const source = { ...answering(january), containing: () => ({ ...january, source: 'late' }) }
  expect(currentPeriod(source, 'acme', now).source).toBe('mine')
  expect(periodContaining(source, 'acme', now).source).toBe('late')
})

test('no Date is shared between the caller and the source', () => {
  const instant = new Date(now)
  const source = {
    name: 'mine',
    current(_tenant, given) {
      given.setTime(0)
      return january
    },
  }
  currentPeriod(source, 'acme', instant).start.setTime(0)
  expect([instant, january.start]).toEqual([now, new Date('2026-01-01')])
})

test("the error does not show an object tenant's contents", () => {
  expect(() => currentPeriod(answering(null), { apiKey: 'secret' }, now)).toThrow(
    expect.objectContaining({ tenantKey: undefined, message: expect.not.stringContaining('secret') }),
  )
})
