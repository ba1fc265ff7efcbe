import { ConfigError } from '@meterstone/core'
import { isPlainObject, showKind } from '@meterstone/core/internal'

/** What Stripe last said of one billing period of one subscription. It is plain JSON, with times in Unix seconds. */
export type StripeCycle = {
  subscription: string
  start: number
  /** As it was planned. A cancellation or the next cycle may come sooner. */
  end: number
  /** The latest end that it has had while no `cancel_at` brought that forward, or 0 if none was heard of. */
  fullEnd: number
  /** The subscription's `billing_cycle_anchor`. */
  anchor: number
  /** When the subscription ended, if it has. */
  endedAt: number | null
  /** When the event that told of it was created, or 0 if there was no event. */
  reportedAt: number
}

export function isCycle(value: unknown): value is StripeCycle {
  if (!isPlainObject(value)) return false
  const { subscription, start, end, fullEnd, anchor, endedAt, reportedAt } = value
  const times = [start, end, fullEnd, anchor, endedAt ?? 0, reportedAt]
  return typeof subscription === 'string' && times.every(Number.isSafeInteger)
}

/** Taking a missing list for an empty one would move the tenant to calendar months in silence. */
export function checkCycles(cycles: readonly StripeCycle[]): void {
  if (!Array.isArray(cycles)) {
    throw new ConfigError('cycles', `must be what updateCycles gave, or [] at first, not ${showKind(cycles)}`)
  }
  const wrong = cycles.findIndex((cycle) => !isCycle(cycle))
  if (wrong >= 0) throw new ConfigError(`cycles[${wrong}]`, 'must be as updateCycles gave it, with all its fields')
}
