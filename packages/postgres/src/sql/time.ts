import { frozenInstant } from '@meterstone/core'
import { type SQL, sql } from './statement.js'

// Instants cross to and from Postgres as milliseconds since 1970, which no driver or session setting reinterprets.

/** 4714 BC. A `Date` reaches further back, as the start of a period that is meant to have none. */
const EARLIEST_MS = -210_866_803_200_000

/** The text of an expression that turns milliseconds into a `timestamptz`. */
export function instantOf(expression: string): string {
  return `to_timestamp(${expression} / 1000::float8)`
}

/** A period's start, moved up to the earliest instant that Postgres holds. */
export function storableStart({ periodStart }: { periodStart: number }): number {
  return Math.max(periodStart, EARLIEST_MS)
}

/**
 * A `timestamptz` from a number of milliseconds, or from the name of a column of them.
 *
 * @example
 * sql`select * from events where at < ${instant(before.getTime())}`
 */
export function instant(ms: number | string): SQL {
  if (typeof ms === 'string') return sql.raw(instantOf(ms))
  return sql`to_timestamp(${Math.max(ms, EARLIEST_MS)}::float8 / 1000)`
}

/** The text of an expression that turns a `timestamptz` into milliseconds. */
export function millisecondsOf(expression: string): string {
  return `round(date_part('epoch', ${expression}) * 1000)`
}

/**
 * A `timestamptz` column as milliseconds.
 *
 * @example
 * sql`select ${milliseconds('period_start')} as "periodStart" from counters`
 */
export function milliseconds(column: string): SQL {
  return sql.raw(millisecondsOf(column))
}

/**
 * An interval from a number of seconds, or from the name of a column of them.
 *
 * @example
 * sql`select ${now()} + ${seconds(60)}`
 */
export function seconds(count: number | string): SQL {
  return sql`make_interval(secs => ${typeof count === 'string' ? sql.raw(count) : count}::float8)`
}

/**
 * The database's clock, or the frozen instant in a test. As a subquery it is read once, so an index can use it.
 *
 * @example
 * sql`select * from holds where expires_at > ${now()}`
 */
export function now(): SQL {
  const frozen = frozenInstant()
  return frozen ? instant(frozen.getTime()) : sql`(select clock_timestamp())`
}
