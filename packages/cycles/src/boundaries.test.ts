import { checkPeriodSource } from '@meterstone/conformance'
import { currentPeriod } from '@meterstone/core'
import fc from 'fast-check'
import { Temporal } from 'temporal-polyfill'
import { expect, test } from 'vitest'
import { expectTiling } from '../../core/src/period/tiling.fixture.js'
import { AWKWARD_ZONES, anyInstant, anyUnit, anyZone } from './cycles.fixture.js'
import { anchored, zonedCalendar } from './index.js'

const zoned = (ms, timeZone) => Temporal.Instant.fromEpochMilliseconds(ms).toZonedDateTimeISO(timeZone)
const anyCycle = fc.record({
  anchor: anyInstant.map((ms) => new Date(ms)),
  unit: anyUnit,
  count: fc.integer({ min: 1, max: 30 }),
  timeZone: anyZone,
})
const anyCalendar = fc.record({ unit: anyUnit, timeZone: anyZone })

function* clockChanges(timeZone) {
  let change = zoned(Date.parse('1860-01-01'), timeZone).getTimeZoneTransition('next')
  for (; change !== null && change.year < 2030; change = change.getTimeZoneTransition('next')) yield change
}

test('anchored periods tile time', () => {
  fc.assert(fc.property(anyCycle, anyInstant, (cycle, ms) => void expectTiling(() => anchored(cycle), ms)))
})

test('zoned periods tile time', () => {
  fc.assert(
    fc.property(anyCalendar, anyInstant, (calendar, ms) => void expectTiling(() => zonedCalendar(calendar), ms)),
  )
})

test('boundary k is where Temporal puts the local anchor plus k steps', () => {
  const property = fc.property(anyCycle, fc.integer({ min: -500, max: 500 }), (cycle, k) => {
    const { anchor, unit, count, timeZone } = cycle
    const local = zoned(anchor.getTime(), timeZone).toPlainDateTime()
    const boundary = new Date(local.add({ [`${unit}s`]: k * count }).toZonedDateTime(timeZone).epochMilliseconds)
    expect(currentPeriod(anchored(cycle), 'acme', boundary).start).toEqual(boundary)
  })
  fc.assert(property, { numRuns: 500 })
})

test.each(AWKWARD_ZONES.slice(0, -2))('days agree with Temporal at every clock change in %s', (timeZone) => {
  const days = zonedCalendar({ unit: 'day', timeZone })
  for (const change of clockChanges(timeZone)) {
    const midnight = new Date(change.startOfDay().epochMilliseconds)
    expect(currentPeriod(days, 'acme', midnight).start).toEqual(midnight)
    expectTiling(() => zonedCalendar({ unit: 'day', timeZone }), change.epochMilliseconds)

    for (const minutes of [-61, -30, 0, 30, 60]) {
      const local = change.toPlainDateTime().add({ minutes })
      const anchor = new Date(local.subtract({ days: 3 }).toZonedDateTime(timeZone).epochMilliseconds)
      const boundary = new Date(local.toZonedDateTime(timeZone).epochMilliseconds)
      expect(currentPeriod(anchored({ anchor, unit: 'day', timeZone }), 'acme', boundary).start).toEqual(boundary)
    }
  }
})

test.each(['day', 'week', 'month', 'year'])('both sources pass the period-source suite by the %s', async (unit) => {
  const tenants = AWKWARD_ZONES.map((zone, index) => ({ zone, since: new Date(Date.UTC(2008, 0, 31, index * 2, 30)) }))
  const timeZone = (org) => org.zone
  for (const source of [anchored({ anchor: (org) => org.since, unit, timeZone }), zonedCalendar({ unit, timeZone })]) {
    const { areas } = await checkPeriodSource({ source, tenants, from: new Date('2010-06'), to: new Date('2012-06') })
    expect(areas.filter(({ status }) => status !== 'passed')).toEqual([])
  }
})
