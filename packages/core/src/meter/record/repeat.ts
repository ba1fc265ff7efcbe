import { EventConflictError } from '../../errors.js'
import { type Period, toPeriod } from '../../period/period.js'
import type { Decimal } from '../../quantity/decimal.js'
import type { StoredEvent } from '../../store/store.js'
import { show } from '../../text.js'

/** The answer of `record` and `correct`. A duplicate reports the period of the original. */
export interface Recorded {
  status: 'recorded' | 'duplicate'
  period: Period
}

/** What a caller said of an event. It did not say when, if `at` is undefined. */
interface Stated {
  quantity: Decimal
  at: number | undefined
  corrects: string | null
}

/** A call whose identity is taken is a duplicate if it says the same as the stored event, and a conflict if not. */
export function judgeRepeat(
  identity: { tenantKey: string; feature: string; id: string },
  stated: Stated,
  stored: StoredEvent,
): Recorded {
  const difference = differenceBetween(stated, stored)
  if (difference === undefined) return { status: 'duplicate', period: toPeriod(stored.period) }
  const { tenantKey, feature, id } = identity
  throw new EventConflictError(
    identity,
    `Event ${show(id)} of tenant ${show(tenantKey)} and feature ${feature} was recorded ${difference}. Give a new event a new id, and use correct() to take usage back`,
  )
}

function differenceBetween(stated: Stated, stored: StoredEvent): string | undefined {
  const kind = (corrects: string | null): string => (corrects === null ? 'usage' : `a correction of ${show(corrects)}`)
  if (stated.corrects !== stored.corrects) return `as ${kind(stored.corrects)}, not as ${kind(stated.corrects)}`
  if (stated.quantity !== stored.quantity) return `with quantity ${stored.quantity}, not ${stated.quantity}`
  if (stated.at === undefined || stated.at === stored.at) return undefined
  return `with occurredAt ${show(new Date(stored.at))}, not ${show(new Date(stated.at))}`
}
