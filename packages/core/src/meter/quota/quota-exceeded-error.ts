import { MeterstoneError } from '../../errors.js'
import type { Period } from '../../period/period.js'
import type { Quantity } from '../../quantity/quantity.js'
import { show } from '../../text.js'
import type { Usage } from '../read/usage.js'

/**
 * `withQuota` did not run its work, because the reservation did not fit. It has the fields of `usage`.
 *
 * @example
 * if (error instanceof QuotaExceededError) return new Response(`Resets at ${error.period.end}`, { status: 429 })
 */
export class QuotaExceededError extends MeterstoneError implements Usage {
  protected static override readonly errorName: string = 'QuotaExceededError'
  readonly allowed = false
  declare readonly tenantKey: string
  declare readonly feature: string
  declare readonly used: number
  declare readonly exact: string
  declare readonly held: number
  declare readonly limit: number | null
  declare readonly remaining: number | null
  declare readonly period: Period

  constructor(tenantKey: string, feature: string, quantity: Quantity, usage: Usage) {
    super(
      'quota_exceeded',
      `Tenant ${show(tenantKey)} asked for ${quantity} ${feature}, and has ${usage.remaining} of ${usage.limit} left until ${show(usage.period.end)}`,
    )
    Object.assign(this, usage, { tenantKey, feature })
  }
}
