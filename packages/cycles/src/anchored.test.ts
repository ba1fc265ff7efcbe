import { ConfigError, currentPeriod, InvalidPeriodError } from '@meterstone/core'
import { describe, expect, test } from 'vitest'
import { boundsAt } from './cycles.fixture.js'
import { anchored } from './index.js'

const anchor = new Date('2023-01-31')
const ownCycle = () => anchored({ anchor: (org) => org.anchor, unit: 'month', timeZone: (org) => org.timeZone })

describe('boundaries', () => {
  test('an anchor on the 31st comes back to the 31st after a short month', () => {
    const source = anchored({ anchor, unit: 'month' })
    expect(boundsAt(source, '2023-02-10')).toEqual(['2023-01-31T00:00Z', '2023-02-28T00:00Z'])
    expect(boundsAt(source, '2023-02-28')).toEqual(['2023-02-28T00:00Z', '2023-03-31T00:00Z'])
    expect(currentPeriod(source, 'acme', anchor).source).toBe('anchored')
  })

  test('a leap-day anchor comes back to the leap day', () => {
    const source = anchored({ anchor: new Date('2024-02-29'), unit: 'year' })
    expect(boundsAt(source, '2025-02-28')).toEqual(['2025-02-28T00:00Z', '2026-02-28T00:00Z'])
    expect(boundsAt(source, '2028-02-28')).toEqual(['2027-02-28T00:00Z', '2028-02-29T00:00Z'])
    expect(boundsAt(source, '2028-02-29')).toEqual(['2028-02-29T00:00Z', '2029-02-28T00:00Z'])
  })

  test('periods run backwards from the anchor too', () => {
    const source = anchored({ anchor, unit: 'month', count: 2 })
    expect(boundsAt(source, '2022-10-01')).toEqual(['2022-09-30T00:00Z', '2022-11-30T00:00Z'])
  })

  test("the day of the month is the anchor's local one", () => {
    const source = anchored({ anchor: new Date('2023-01-31T20:00Z'), unit: 'month', timeZone: 'Asia/Tokyo' })
    expect(boundsAt(source, '2023-04-15')).toEqual(['2023-03-31T20:00Z', '2023-04-30T20:00Z'])
  })

  test('a skipped local time moves forward by the gap, on that day only', () => {
    const source = anchored({ anchor: new Date('2024-01-01T07:30Z'), unit: 'day', timeZone: 'America/New_York' })
    expect(boundsAt(source, '2024-03-10T12:00Z')).toEqual(['2024-03-10T07:30Z', '2024-03-11T06:30Z'])
  })

  test('a repeated local time means the first, even when the anchor was the second', () => {
    const second = new Date('2024-11-03T06:30Z')
    const source = anchored({ anchor: second, unit: 'day', timeZone: 'America/New_York' })
    expect(boundsAt(source, second)).toEqual(['2024-11-03T05:30Z', '2024-11-04T06:30Z'])
  })

  test('a skipped day has no period', () => {
    const source = anchored({ anchor: new Date('2011-12-01T20:00Z'), unit: 'day', timeZone: 'Pacific/Apia' })
    expect(boundsAt(source, '2011-12-30T19:59Z')).toEqual(['2011-12-29T20:00Z', '2011-12-30T20:00Z'])
    expect(boundsAt(source, '2011-12-30T20:00Z')).toEqual(['2011-12-30T20:00Z', '2011-12-31T20:00Z'])
  })

  test.each([8.64e15, -8.64e15])('the period around %d is refused, since no Date can hold its bounds', (ms) => {
    for (const unit of ['week', 'month']) {
      const source = anchored({ anchor, unit, timeZone: 'Europe/Berlin' })
      expect(() => boundsAt(source, ms)).toThrow(InvalidPeriodError)
    }
  })
})

describe('the cache', () => {
  const now = '2024-06-20'

  test('keeps apart tenants that differ only in anchor, or only in zone', () => {
    const source = ownCycle()
    const utc = { anchor: new Date('2024-01-10T12:00Z'), timeZone: 'UTC' }
    const berlin = { ...utc, timeZone: 'Europe/Berlin' }
    const later = { ...utc, anchor: new Date('2024-01-10T12:00:00.001Z') }
    for (let round = 0; round < 40; round++) {
      expect([utc, berlin, later].map((org) => boundsAt(source, now, org)[0])).toEqual([
        '2024-06-10T12:00Z',
        '2024-06-10T11:00Z',
        '2024-06-10T12:00:00.001Z',
      ])
    }
  })

  test("follows a tenant's anchor and zone when they are replaced or mutated", () => {
    const source = ownCycle()
    const org = { anchor: new Date('2024-01-10'), timeZone: 'UTC' }
    expect(boundsAt(source, now, org)[0]).toBe('2024-06-10T00:00Z')
    org.anchor = new Date('2024-01-11')
    expect(boundsAt(source, now, org)[0]).toBe('2024-06-11T00:00Z')
    org.anchor.setUTCDate(12)
    expect(boundsAt(source, now, org)[0]).toBe('2024-06-12T00:00Z')
    org.timeZone = 'Europe/London'
    expect(boundsAt(source, now, org)[0]).toBe('2024-06-11T23:00Z')
  })

  test('is not moved by changing a fixed anchor, or a period that it handed out', () => {
    const given = new Date('2024-01-10')
    const source = anchored({ anchor: given, unit: 'month' })
    given.setUTCDate(15)
    source.current('acme', new Date(now)).start.setUTCDate(1)
    expect(boundsAt(source, now)[0]).toBe('2024-06-10T00:00Z')
  })

  test('places late events that alternate with current ones', () => {
    const source = anchored({ anchor, unit: 'month' })
    for (let round = 0; round < 3; round++) {
      expect(boundsAt(source, '2023-03-31')[0]).toBe('2023-03-31T00:00Z')
      expect(boundsAt(source, '2023-03-30T23:59:59.999Z')[0]).toBe('2023-02-28T00:00Z')
    }
  })

  test('stays right with more anchors than it has room for', () => {
    const source = anchored({ anchor: (offset) => new Date(Date.UTC(2024, 0, 1) + offset), unit: 'month' })
    const instant = new Date(now)
    const wrong = []
    for (let call = 0; call < 200_000; call++) {
      const offset = (call % 100_000) * 1024
      if (source.current(offset, instant).start.getTime() !== Date.UTC(2024, 5, 1) + offset) wrong.push(offset)
    }
    expect(wrong).toEqual([])
  })
})

describe('errors', () => {
  test.each([
    [{ anchor: undefined }, 'anchor', 'undefined'],
    [{ anchor: '2023-01-31' }, 'anchor', '"2023-01-31"'],
    [{ anchor: new Date('soon') }, 'anchor', 'an invalid Date'],
    [{ unit: 'months' }, 'unit', '"months"'],
    [{ unit: 'constructor' }, 'unit', '"constructor"'],
    [{ count: 0 }, 'count', '0'],
    [{ count: 1.5 }, 'count', '1.5'],
    [{ count: '2' }, 'count', '"2"'],
    [{ count: 12_001 }, 'count', '12001'],
    [{ timeZone: 'Mars/Olympus' }, 'timeZone', '"Mars/Olympus"'],
    [{ timeZone: '' }, 'timeZone', '""'],
    [{ timeZone: '2024-01-01T00:00Z' }, 'timeZone', '"2024-01-01T00:00Z"'],
    [{ timeZone: null }, 'timeZone', 'null'],
    [{ timezone: 'UTC' }, 'timezone', 'is not an option'],
  ])('%o is refused at once', (wrong, option, value) => {
    const create = () => anchored({ anchor, unit: 'month', ...wrong })
    expect(create).toThrow(ConfigError)
    expect(create).toThrow(expect.objectContaining({ option, message: expect.stringContaining(value) }))
  })

  test.each([
    [{ anchor: new Date('soon'), timeZone: 'UTC' }, /^anchored .* anchor .* an invalid Date/],
    [{ anchor: 1675123200, timeZone: 'UTC' }, /anchor .* 1675123200/],
    [{ anchor, timeZone: 'Mars/Olympus' }, /timeZone .* "Mars\/Olympus"/],
    [{ anchor }, /timeZone .* undefined/],
  ])('the tenant %o cannot be placed, and others still can', (org, message) => {
    const source = ownCycle()
    expect(() => boundsAt(source, anchor, org)).toThrow(InvalidPeriodError)
    expect(() => boundsAt(source, anchor, org)).toThrow(message)
    expect(boundsAt(source, anchor, { anchor, timeZone: 'UTC' })[0]).toBe('2023-01-31T00:00Z')
  })
})
