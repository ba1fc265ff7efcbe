import { currentPeriod } from '@meterstone/core'
import { expect, test } from 'vitest'
import { boundsAt } from './cycles.fixture.js'
import { zonedCalendar } from './index.js'

test.each([
  ['each bound has its own offset', 'month', 'America/New_York', '2023-03-01T05:00Z', '2023-04-01T04:00Z'],
  ['a week starts on Monday', 'week', 'Asia/Tokyo', '2026-01-04T15:00Z', '2026-01-11T15:00Z'],
  ['midnight is skipped', 'day', 'America/Sao_Paulo', '2018-11-04T03:00Z', '2018-11-05T02:00Z'],
  ['a gap starts before midnight', 'day', 'America/Toronto', '1919-03-31T04:30Z', '1919-04-01T04:00Z'],
  ['midnight happens twice', 'day', 'America/Havana', '2023-11-05T04:00Z', '2023-11-06T05:00Z'],
  ['the clock goes back into yesterday', 'day', 'America/St_Johns', '2010-11-07T02:30Z', '2010-11-08T03:30Z'],
  ['the next day is skipped', 'day', 'Pacific/Apia', '2011-12-29T10:00Z', '2011-12-30T10:00Z'],
  ['the day before was skipped', 'day', 'Pacific/Apia', '2011-12-30T10:00Z', '2011-12-31T10:00Z'],
])('%s: a %s in %s', (_, unit, timeZone, start, end) => {
  for (const ms of [Date.parse(start), Date.parse(start) + 1_800_000, Date.parse(end) - 1]) {
    expect(boundsAt(zonedCalendar({ unit, timeZone }), ms)).toEqual([start, end])
  }
})

test('each tenant has its own zone', () => {
  const source = zonedCalendar({ unit: 'year', timeZone: (zone) => zone })
  expect(['Asia/Tokyo', 'UTC', 'asia/tokyo'].map((zone) => boundsAt(source, '2026-06-01', zone)[0])).toEqual([
    '2025-12-31T15:00Z',
    '2026-01-01T00:00Z',
    '2025-12-31T15:00Z',
  ])
  expect(currentPeriod(source, 'UTC', new Date(0)).source).toBe('zoned')
})

test('it stays right with more zones than it keeps', () => {
  const offsetOf = (minutes) => `-${new Date(minutes * 60_000).toISOString().slice(11, 16)}`
  const source = zonedCalendar({ unit: 'month', timeZone: offsetOf })
  for (let call = 0; call < 2800; call++) {
    const minutes = call % 1400
    expect(source.current(minutes, new Date('2026-01-15')).start).toEqual(new Date(Date.UTC(2026, 0, 1, 0, minutes)))
  }
})

test.each([
  [{ unit: 'month' }, 'timeZone'],
  [{ unit: 'month', timeZone: 'Mars/Olympus' }, 'timeZone'],
  [{ unit: 'hour', timeZone: 'UTC' }, 'unit'],
  [{ unit: 'day', timeZone: 'UTC', count: 2 }, 'count'],
  [undefined, 'options'],
])('%o is refused, naming %s', (options, option) => {
  expect(() => zonedCalendar(options)).toThrow(expect.objectContaining({ code: 'invalid_config', option }))
})
