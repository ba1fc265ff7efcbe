import { valueIn } from '../../counting/groups.js'
import { EventConflictError } from '../../errors.js'
import { type Period, toPeriod } from '../../period/period.js'
import type { StoredEvent } from '../../store/store.js'
import { show } from '../../text.js'

/** The answer of `record` and `correct`. A duplicate reports the period of the original. */
export interface Recorded {
  status: 'recorded' | 'duplicate'
  period: Period
}

/** What a caller said of an event. It did not say when, if `at` is undefined. */
interface Stated extends Omit<StoredEvent, 'at' | 'period'> {
  at: number | undefined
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
  if (kindOf(stated) !== kindOf(stored) || stated.corrects !== stored.corrects) {
    return `as ${kindOf(stored)}, not as ${kindOf(stated)}`
  }
  if (stated.quantity !== stored.quantity) return `with quantity ${stored.quantity}, not ${stated.quantity}`
  if (stated.value !== stored.value) return `with the value ${show(stored.value)}, not ${show(stated.value)}`
  // A dimension that is no longer declared cannot be stated, so it makes no difference.
  for (const [name, value] of Object.entries(stated.dimensions ?? {})) {
    const known = valueIn(stored.dimensions, name)
    if (value !== known) return `with ${show(known)} for the dimension ${name}, not ${show(value)}`
  }
  if (stated.at === undefined || stated.at === stored.at) return undefined
  const field = stated.quantity.startsWith('-') ? 'at' : 'occurredAt'
  return `with ${field} ${show(new Date(stored.at))}, not ${show(new Date(stated.at))}`
}

function kindOf({ corrects, quantity }: Pick<Stated, 'corrects' | 'quantity'>): string {
  if (corrects !== null) return `a correction of ${show(corrects)}`
  return quantity.startsWith('-') ? 'a correction by time' : 'usage'
}
