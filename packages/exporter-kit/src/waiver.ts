import { ConfigError } from '@meterstone/core'
import { show } from '@meterstone/core/internal'

// A registered symbol: two copies of this package agree on it, and no parsed JSON can carry it.
const WAIVER: unique symbol = Symbol.for('meterstone.waiver')

/** A decision not to bill some usage. */
export interface Waiver {
  readonly [WAIVER]: true
  readonly reason: string
}

/**
 * Returned from a destination's `payload` hook, makes that usage a `discarded` item.
 *
 * @example
 * const payload = (draft: Draft) => (draft.tenantKey === 'staff' ? waive('internal use') : draft)
 */
export function waive(reason: string): Waiver {
  if (typeof reason !== 'string' || reason.trim() === '') {
    throw new ConfigError('reason', `must say why the usage is waived, not ${show(reason)}`)
  }
  return Object.freeze({ [WAIVER]: true as const, reason })
}

/**
 * Whether a value came from `waive`.
 *
 * @example
 * isWaiver({ reason: 'internal use' }) // false
 */
export function isWaiver(value: unknown): value is Waiver {
  return typeof value === 'object' && value !== null && WAIVER in value
}
