import { ConfigError } from '@meterstone/core'
import { show } from '@meterstone/core/internal'
import { Temporal } from 'temporal-polyfill'
import { remember } from './bounded-map.js'
import { DAY_MS } from './local-time.js'

/** There are about 600 zone names. The bound is for other spellings of them, and for fixed offsets. */
const MAX_ZONES = 1024
/** Enough for anchors spread over a working life. */
const MAX_YEARS = 64
const YEAR_MS = 365 * DAY_MS
/** A `Date` reaches this far on each side of 1970. */
const MAX_DATE_MS = 8.64e15

/** At the instant `at`, a zone's offset from UTC goes from `before` to `after`. */
interface ClockChange {
  at: number
  before: number
  after: number
}

/** A zone's offset at the start of a year, and what became of it. */
interface Year {
  offset: number
  changes: ClockChange[]
}

const zones = new Map<string, Zone>()
let zonesMade = 0

/** The zone that a `timeZone` option names. */
export function zoneNamed(name: string): Zone {
  return zones.get(name) ?? remember(zones, MAX_ZONES, name, new Zone(name))
}

/**
 * Converts between instants and local times. Temporal takes tens of microseconds for that, too long for `track`, so it
 * is asked for a year's clock changes at a time, which every tenant in the zone then shares.
 */
export class Zone {
  readonly id = zonesMade++
  readonly #name: string
  readonly #years = new Map<number, Year>()

  constructor(name: string) {
    try {
      this.#name = new Temporal.ZonedDateTime(0n, name).timeZoneId
    } catch {
      throw new ConfigError('timeZone', `must name a time zone, such as "Europe/Berlin", not ${show(name)}`)
    }
  }

  localTime(instant: number): number {
    let { offset, changes } = this.#yearAround(instant)
    for (const { at, after } of changes) if (instant >= at) offset = after
    return instant + offset
  }

  /** A local time that is skipped moves forward by the gap. One that happens twice means the first. */
  instantOf(local: number): number {
    let { offset, changes } = this.#yearAround(local)
    for (const { at, before, after } of changes) if (local >= at + Math.max(before, after)) offset = after
    return local - offset
  }

  /** The first instant at which the clock shows `local` or later. */
  firstInstantFrom(local: number): number {
    const { changes } = this.#yearAround(local)
    const gap = changes.find(({ at, before, after }) => at + before <= local && local < at + after)
    return gap?.at ?? this.instantOf(local)
  }

  #yearAround(time: number): Year {
    // Past the range of a Date, an answer is only needed so that validation can refuse it.
    if (!(Math.abs(time) <= MAX_DATE_MS)) return { offset: Number.NaN, changes: [] }
    const index = Math.floor(time / YEAR_MS)
    return this.#years.get(index) ?? remember(this.#years, MAX_YEARS, index, readYear(this.#name, index))
  }
}

// A day's margin on each side lets the year answer for local times too, since no offset is as large.
function readYear(timeZone: string, index: number): Year {
  const from = Math.max(index * YEAR_MS - DAY_MS, -MAX_DATE_MS)
  const to = (index + 1) * YEAR_MS + DAY_MS
  let time = Temporal.Instant.fromEpochMilliseconds(from).toZonedDateTimeISO(timeZone)
  const year: Year = { offset: offsetMs(time), changes: [] }
  let next = time.getTimeZoneTransition('next')
  while (next !== null && next.epochMilliseconds <= to) {
    year.changes.push({ at: next.epochMilliseconds, before: offsetMs(time), after: offsetMs(next) })
    time = next
    next = time.getTimeZoneTransition('next')
  }
  return year
}

function offsetMs(time: Temporal.ZonedDateTime): number {
  return time.offsetNanoseconds / 1e6
}
