import { show, showKind } from '@meterstone/core/internal'
import { accepted, type Outcome, rejected, retry, uncertain } from './outcome.js'
import { redact, storable } from './redact.js'

/**
 * Copies an outcome, reading each field once, or says why the value has none of the five shapes.
 *
 * @example
 * readOutcome({ status: 'accepted', ref: 7 }) // 'an accepted outcome whose ref is 7'
 */
export function readOutcome(value: unknown): Outcome | string {
  if (typeof value !== 'object' || value === null) return `${showKind(value)} in place of an outcome`
  const { status, ref, afterSeconds, reason, detail } = value as Record<string, unknown>
  switch (status) {
    case 'accepted':
      if (ref === undefined) return accepted()
      return isText(ref) ? accepted(storable(ref)) : `an accepted outcome whose ref is ${show(ref)}`
    case 'retry':
      if (afterSeconds === null || isDelay(afterSeconds)) return retry(afterSeconds, readDetail(detail))
      return `a retry outcome whose afterSeconds is ${show(afterSeconds)}`
    case 'uncertain':
      return uncertain(readDetail(detail))
    case 'rejected':
      return isText(reason) ? rejected(redact(reason)) : `a rejected outcome whose reason is ${show(reason)}`
    default:
      return `an outcome whose status is ${show(status)}`
  }
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value !== ''
}

function isDelay(value: unknown): value is number {
  return typeof value === 'number' && Number.isFinite(value) && value >= 0
}

function readDetail(detail: unknown): string | undefined {
  return isText(detail) ? redact(detail) : undefined
}
