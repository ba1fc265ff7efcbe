import { afterEach, expect, test, vi } from 'vitest'
import { clockOption, millisecondsOf, systemClock } from './clock.js'

afterEach(() => vi.useRealTimers())

test('now and today follow the wall clock, backwards too, and the monotonic reading does not', () => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-02-01T00:00:00.000Z') })
  const clock = systemClock()
  const before = clock.monotonicMs()
  expect(clock.today()).toBe('2026-02-01')
  vi.setSystemTime(new Date('2026-01-31T23:59:59.999Z'))
  expect([clock.now(), clock.today()]).toEqual([new Date('2026-01-31T23:59:59.999Z'), '2026-01-31'])
  expect(clock.monotonicMs()).toBeGreaterThanOrEqual(before)
})

test("dbNow is the store's time", async () => {
  const store = { dbNow: async () => new Date('2001-02-03') }
  expect(await systemClock({ store }).dbNow()).toEqual(new Date('2001-02-03'))
})

test.each([undefined, {}])('with the store %o, dbNow rejects and does not fall back to the local clock', (store) => {
  return expect(systemClock({ store }).dbNow()).rejects.toMatchObject({ name: 'ConfigError', option: 'store' })
})

test("a clock of the host's is used as given", () => {
  const clock = { ...systemClock(), now: () => new Date(42) }
  expect(clockOption(clock, {})).toBe(clock)
  expect(millisecondsOf(clock)()).toBe(42)
})

test.each(['now', 'today', 'monotonicMs', 'dbNow'])('a clock without %s is refused', (reading) => {
  expect(() => clockOption({ ...systemClock(), [reading]: undefined }, {})).toThrow(`clock must have a ${reading}()`)
})
