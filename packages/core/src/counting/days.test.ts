import fc from 'fast-check'
import { expect, it } from 'vitest'
import { DAY_MS, formatDay } from '../clock/day.js'
import { dayFinder, dayStartsIn } from './days.js'

function expectDaysOfIntl(timeZone: string, firstMs: number, length: number) {
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone })
  const [from, to] = [formatDay(firstMs), formatDay(firstMs + length * DAY_MS)]
  const dayStarts = dayStartsIn(timeZone, from, to)
  expect(dayStarts).toHaveLength(length + 1)
  const instants = dayStarts.flatMap((start) => [start - 1, start])
  const days = instants.map((ms) => format.format(ms)).map((day) => (from <= day && day < to ? day : undefined))
  expect(instants.map(dayFinder({ from, to, dayStarts })), timeZone).toEqual(days)
}

it('days begin when Intl says that they do, in any zone', () => {
  const zone = fc.constantFrom(...Intl.supportedValuesOf('timeZone'))
  const day = fc.integer({ min: Date.parse('2012-01-01') / DAY_MS, max: Date.parse('2040-01-01') / DAY_MS })
  fc.assert(
    fc.property(zone, day, (timeZone, first) => expectDaysOfIntl(timeZone, first * DAY_MS, 60)),
    { numRuns: 60 },
  )
})

it.each([
  ['has no midnight', 'America/Santiago', '2026-09-04'],
  ['has two midnights', 'America/Havana', '2026-10-30'],
  ['goes back from midnight', 'America/Santiago', '2026-04-02'],
  ['changes by half an hour', 'Australia/Lord_Howe', '2026-04-03'],
  ['is at +05:45', 'Asia/Kathmandu', '2026-01-01'],
  ['is at +14:00', 'Pacific/Kiritimati', '2026-01-01'],
  ['skips a day', 'Pacific/Apia', '2011-12-28'],
])('so they do where the clock %s', (_, timeZone, from) => expectDaysOfIntl(timeZone, Date.parse(from), 5))

it.each(['Mars/Olympus', '', '+05:50', 'UTC+1', null, 60])('refuses the zone %j', (timeZone) => {
  expect(() => dayStartsIn(timeZone, '2026-01-01', '2026-01-02')).toThrow(
    expect.objectContaining({ field: 'timeZone' }),
  )
})
