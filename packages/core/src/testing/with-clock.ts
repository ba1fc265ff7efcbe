import { monotonicMs } from '../clock/clock.js'
import { DAY_MS } from '../clock/day.js'
import { type Freeze, frozenTime } from '../clock/frozen.js'
import { ConfigError, MeterstoneError } from '../errors.js'
import { checkOptions } from '../options.js'
import { show } from '../text.js'

const UNIT_MS = { ms: 1, seconds: 1000, minutes: 60_000, hours: 3_600_000, days: DAY_MS }

/** How far to travel. The parts add up, and may be fractional or negative. */
export type Duration = { [Unit in keyof typeof UNIT_MS]?: number }

/**
 * Runs `block` with every Meterstone clock in the process frozen at `instant`, SQL's included.
 * Timers still run in real time.
 *
 * @example
 * await withClock(new Date('2026-01-31T23:59:59.999Z'), async () => {
 *   meter.track('acme', 'api_calls') // counted in January
 * })
 */
export async function withClock<Result>(instant: Date, block: () => Result | PromiseLike<Result>): Promise<Result> {
  const freeze: Freeze = { ms: validMs('instant', instant) }
  frozenTime.monotonicMs = monotonicMs()
  frozenTime.blocks.push(freeze)
  frozenTime.current = freeze
  try {
    const result = block()
    // A synchronous block thaws at once, not a tick later.
    return isThenable(result) ? await result : result
  } finally {
    thaw(freeze)
  }
}

/**
 * Moves the frozen clock by a duration, or to an instant. It fires no timers.
 *
 * @example
 * await withClock(new Date('2026-01-31'), () => travel({ days: 1 }))
 */
export function travel(to: Duration | Date): void {
  const freeze = frozenTime.current
  if (freeze === null) throw new MeterstoneError('clock_not_frozen', 'travel() works only inside a withClock() block')
  const ms = validMs('travel', to instanceof Date ? to : new Date(freeze.ms + durationMs(to)))
  frozenTime.monotonicMs += Math.max(0, ms - freeze.ms)
  freeze.ms = ms
}

function thaw(freeze: Freeze): void {
  frozenTime.blocks.splice(frozenTime.blocks.indexOf(freeze), 1)
  frozenTime.current = frozenTime.blocks.at(-1) ?? null
  frozenTime.monotonicOffsetMs += Math.max(0, frozenTime.monotonicMs - monotonicMs())
}

function durationMs(duration: Duration): number {
  checkOptions('travel', duration, Object.keys(UNIT_MS))
  let total = 0
  for (const [unit, count = 0] of Object.entries(duration)) {
    if (!Number.isFinite(count)) throw new ConfigError(`travel.${unit}`, `must be a finite number, not ${show(count)}`)
    total += count * UNIT_MS[unit as keyof Duration]
  }
  return Math.round(total)
}

function validMs(name: string, instant: Date): number {
  if (instant instanceof Date && !Number.isNaN(instant.getTime())) return instant.getTime()
  throw new ConfigError(name, `needs a valid Date, not ${show(instant)}`)
}

function isThenable<Result>(value: Result | PromiseLike<Result>): value is PromiseLike<Result> {
  return typeof (value as PromiseLike<Result> | undefined)?.then === 'function'
}
