import { MeterstoneError } from '../errors.js'
import { messageOf, printable, show, showKind } from '../text.js'
import type { Period } from './period.js'
import type { InvalidPeriodReason } from './validate.js'

const ADVICE: Record<InvalidPeriodReason, string> = {
  not_an_object: 'It must return { start, end, source } at once, not in a promise',
  missing_key: 'It must have a start, an end and a source label',
  not_utc: 'Its bounds carry a time zone: convert them to Dates',
  not_a_date: 'Its bounds and the instant must be valid Dates',
  inverted: 'Its start must come before its end',
  not_containing: 'It must hold the instant: start <= instant < end',
}

/**
 * A period source could not place an instant. Nothing was counted.
 *
 * @example
 * if (error instanceof InvalidPeriodError) console.error(error.source, error.tenantKey, error.reason)
 */
export class InvalidPeriodError extends MeterstoneError {
  protected static override readonly errorName: string = 'InvalidPeriodError'
  /** The source's name. */
  readonly source: string
  /** Undefined for an object tenant when there is no meter to give it a key. */
  readonly tenantKey: string | undefined
  /** What the source answered. */
  readonly period: unknown
  readonly instant: Date
  readonly reason: InvalidPeriodReason

  constructor(
    fault: Pick<InvalidPeriodError, 'source' | 'tenantKey' | 'period' | 'instant' | 'reason'>,
    thrown?: { cause: unknown },
  ) {
    const { source, tenantKey, period, instant, reason } = fault
    const tenant = tenantKey === undefined ? '' : ` for tenant ${show(tenantKey)}`
    const problem = thrown ? printable(messageOf(thrown.cause)) : `${showAnswer(period)}. ${ADVICE[reason]}`
    super(
      'invalid_period',
      `${source} gave no valid period${tenant} at ${show(instant)} (${reason}): ${problem}`,
      thrown,
    )
    this.source = source
    this.tenantKey = tenantKey
    this.period = period
    this.instant = instant
    this.reason = reason
  }
}

function showAnswer(answer: unknown): string {
  const { start, end } = (answer ?? {}) as Partial<Period>
  return start === undefined && end === undefined ? showKind(answer) : `${show(start)} to ${show(end)}`
}
