import { MeterstoneError } from '../../errors.js'
import { show } from '../../text.js'
import type { HoldRequest } from './hold-lane.js'

/** Whether this is what a model gives when it reports no usage. The work was done, so that must not throw. */
export function isMissing(quantity: unknown): boolean {
  return quantity === undefined || quantity === null || Number.isNaN(quantity)
}

export function missingUsageError(call: string, given: unknown, { key }: HoldRequest): MeterstoneError {
  return new MeterstoneError(
    'usage_missing',
    `${call}() was given ${given} for ${key.feature} of tenant ${show(key.tenantKey)}. Unless other usage is declared, the reserved quantity counts`,
  )
}
