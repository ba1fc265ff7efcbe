import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { systemClock } from '../clock/clock.js'
import { frozenInstant } from '../clock/frozen.js'
import { travel, withClock } from './with-clock.js'

const clock = systemClock({ store: { dbNow: async () => new Date(0) } })
const january = new Date('2026-01-31T23:59:59.999Z')
const june = new Date('2026-06-01')

test('all four readings of a clock made earlier follow the frozen instant', async () => {
  await withClock(january, async () => {
    const started = clock.monotonicMs()
    const realStart = Date.now()
    await vi.waitUntil(() => Date.now() > realStart + 1, { interval: 1 })
    expect([clock.now(), clock.today(), await clock.dbNow()]).toEqual([january, '2026-01-31', january])
    expect(clock.monotonicMs()).toBe(started)
    travel({ ms: 1 })
    const february = new Date('2026-02-01')
    expect([clock.now(), clock.today(), await clock.dbNow()]).toEqual([february, '2026-02-01', february])
    expect(clock.monotonicMs()).toBe(started + 1)
  })
  expect(await clock.dbNow()).toEqual(new Date(0))
})

test('travel adds up its parts, goes to a Date, and fires no timer', () =>
  withClock(june, () => {
    const fired = vi.fn()
    const timer = setTimeout(fired, 1000)
    travel({ days: 1, hours: 1.5, minutes: -10, seconds: 2, ms: 3 })
    expect(clock.now()).toEqual(new Date('2026-06-02T01:20:02.003Z'))
    travel(january)
    expect(clock.now()).toEqual(january)
    expect(fired).not.toHaveBeenCalled()
    clearTimeout(timer)
  }))

test('real time comes back when the block returns, throws or rejects', async () => {
  expect(await withClock(june, async () => 7)).toBe(7)
  expect(frozenInstant()).toBeNull()
  await expect(withClock(june, () => JSON.parse('{'))).rejects.toThrow(SyntaxError)
  expect(frozenInstant()).toBeNull()
  await expect(withClock(june, () => Promise.reject(new Error('failed')))).rejects.toThrow('failed')
  expect(frozenInstant()).toBeNull()
})

test('a nested block gives back the outer instant, as travel had left it', () =>
  withClock(june, async () => {
    travel({ days: 1 })
    await withClock(january, async () => travel({ days: 100 }))
    expect(clock.today()).toBe('2026-06-02')
  }))

test('blocks that overlap without nesting leave nothing frozen', async () => {
  let finishSecond = () => {}
  const first = withClock(january, async () => {})
  const second = withClock(june, () => new Promise((resolve) => (finishSecond = resolve)))
  await first
  expect(clock.now()).toEqual(june)
  finishSecond()
  await second
  expect(frozenInstant()).toBeNull()
})

test('the monotonic reading never goes back, through any freezing and travel', async () => {
  const anyTrips = fc.array(fc.integer({ min: -1e9, max: 1e9 }), { maxLength: 4 })
  await fc.assert(
    fc.asyncProperty(anyTrips, anyTrips, async (outer, inner) => {
      const readings = []
      const read = () => readings.push(clock.monotonicMs())
      const go = (trips) => {
        read()
        for (const ms of trips) {
          travel({ ms })
          read()
        }
      }
      read()
      await withClock(june, async () => {
        go(outer)
        await withClock(january, () => go(inner))
        read()
      })
      read()
      expect(readings).toEqual(readings.toSorted((a, b) => a - b))
    }),
  )
})

test('changing a Date that was handed in or out does not move the clock', () => {
  const instant = new Date(june)
  return withClock(instant, () => {
    for (const date of [instant, clock.now(), frozenInstant()]) date.setTime(0)
    expect(clock.now()).toEqual(june)
  })
})

test('two copies of the package freeze and travel together', async () => {
  vi.resetModules()
  const copy = { ...(await import('../clock/clock.js')), ...(await import('./with-clock.js')) }
  expect(copy.withClock).not.toBe(withClock)
  await withClock(june, () => {
    copy.travel({ days: 1 })
    expect([clock.today(), copy.systemClock().today()]).toEqual(['2026-06-02', '2026-06-02'])
  })
})

test('travel throws outside a block', () => {
  expect(() => travel({ days: 1 })).toThrow(expect.objectContaining({ code: 'clock_not_frozen' }))
})

test.each([{ months: 1 }, { days: '1' }, { ms: Number.NaN }, { days: 1e12 }, new Date('soon'), 1000])(
  'travel(%o) is refused, and moves nothing',
  (to) =>
    withClock(june, () => {
      expect(() => travel(to)).toThrow(expect.objectContaining({ code: 'invalid_config' }))
      expect(clock.now()).toEqual(june)
    }),
)

test.each(['2026-06-01', new Date('soon')])('withClock(%o) is refused, and freezes nothing', async (instant) => {
  await expect(withClock(instant, () => {})).rejects.toMatchObject({ option: 'instant' })
  expect(frozenInstant()).toBeNull()
})
