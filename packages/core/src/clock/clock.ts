import { ConfigError } from '../errors.js'
import { showGiven } from '../given.js'
import { formatDay } from './day.js'
import { frozenInstant, frozenTime } from './frozen.js'

/** The one source of time inside Meterstone. */
export interface Clock {
  /** When did this happen? It may step backwards, as any wall clock does. */
  now(): Date
  /** The UTC day, as `YYYY-MM-DD`. */
  today(): string
  /** For timeouts and intervals inside this process. Never stored. */
  monotonicMs(): number
  /** The database's time, which all processes share. */
  dbNow(): Promise<Date>
}

export function wallMs(): number {
  const freeze = frozenTime.current
  return freeze === null ? Date.now() : freeze.ms
}

export function monotonicMs(): number {
  return frozenTime.current === null ? performance.now() + frozenTime.monotonicOffsetMs : frozenTime.monotonicMs
}

function now(): Date {
  return new Date(wallMs())
}

/**
 * The default clock, and the only one meant for production. It follows `withClock` in tests.
 *
 * @example
 * const clock = systemClock({ store: postgresStore(db) })
 * console.log(clock.today(), await clock.dbNow())
 */
export function systemClock({ store }: { store?: { dbNow?(): Promise<Date> } } = {}): Clock {
  return {
    now,
    today: () => formatDay(wallMs()),
    monotonicMs,
    async dbNow() {
      const frozen = frozenInstant()
      if (frozen) return frozen
      if (store?.dbNow) return store.dbNow()
      throw new ConfigError(
        'store',
        'must be a database, such as postgresStore(db), for dbNow() to have a time to read',
      )
    },
  }
}

/** Reads `clock.now()` in milliseconds. The system clock can do that without making a `Date`. */
export function millisecondsOf(clock: Clock): () => number {
  return clock.now === now ? wallMs : () => clock.now().getTime()
}

/**
 * Returns the `clock` option, or the system clock if it was left out.
 *
 * @example
 * const clock = clockOption(options.clock, options.store)
 */
export function clockOption(clock: Clock | undefined, store: { dbNow?(): Promise<Date> }): Clock {
  if (clock === undefined) return systemClock({ store })
  for (const reading of ['now', 'today', 'monotonicMs', 'dbNow'] as const) {
    if (typeof clock?.[reading] === 'function') continue
    const given = showGiven(clock, {
      'a function': 'Call it if it makes a clock',
      'a plain object': 'Spread systemClock() into it',
    })
    throw new ConfigError('clock', `must have a ${reading}() method, as systemClock() has, but is ${given}`)
  }
  return clock
}
