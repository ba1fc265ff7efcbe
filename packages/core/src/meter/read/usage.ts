import { type Period, type Span, toPeriod } from '../../period/period.js'
import { type Amount, type Decimal, toDecimal } from '../../quantity/decimal.js'

/** A counter as a caller sees it. */
export interface Usage {
  used: number
  /** `used` as a decimal string, exact at any size. */
  exact: Decimal
  /** The sum of the live holds. */
  held: number
  limit: number | null
  /** What could still be reserved: never negative, and null where there is no limit. */
  remaining: number | null
  period: Period
}

/** One UTC day of `history`. */
export interface DayUsage {
  day: string
  used: number
  exact: Decimal
}

/** A counter in exact amounts. */
export interface Standing {
  used: Amount
  held: Amount
  limit: Amount | null
}

export function fits({ used, held, limit }: Standing, amount: Amount): boolean {
  return limit === null || used + held + amount <= limit
}

export function toNumber(amount: Amount): number {
  return Number(toDecimal(amount))
}

export function toUsage({ used, held, limit }: Standing, span: Span): Usage {
  const exact = toDecimal(used)
  return {
    used: Number(exact),
    exact,
    held: toNumber(held),
    limit: limit === null ? null : toNumber(limit),
    remaining: limit === null ? null : Math.max(0, toNumber(limit - used - held)),
    period: toPeriod(span),
  }
}
