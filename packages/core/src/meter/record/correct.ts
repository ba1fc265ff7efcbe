import { InvalidUsageError } from '../../errors.js'
import { toPeriod } from '../../period/period.js'
import { toDecimal } from '../../quantity/decimal.js'
import { amountOf, type Quantity } from '../../quantity/quantity.js'
import { show } from '../../text.js'
import type { Catalog } from '../catalog.js'
import { checkCallOptions } from '../input/call-options.js'
import { checkKey } from '../input/key.js'
import type { EventWriter } from './event-writer.js'
import { judgeRepeat, type Recorded } from './repeat.js'

/** The options of `correct`. */
export interface CorrectOptions {
  /** The correction's own id. */
  id: string
  /** The id of the recorded event to take usage back from. */
  of: string
  /** A Drizzle transaction of yours, with which the correction commits or rolls back. */
  tx?: unknown
}

export function eventCorrector<Tenant>(catalog: Catalog<Tenant>, writer: EventWriter) {
  return async (tenant: Tenant, name: string, quantity: Quantity, options: CorrectOptions): Promise<Recorded> => {
    const amount = amountOf(quantity, catalog.feature(name).decimals)
    checkCallOptions(options, ['id', 'of', 'tx'])
    const identity = { tenantKey: catalog.keyOf(tenant), feature: name, id: checkKey('id', options.id) }
    const of = checkKey('of', options.of)

    const result = await writer.correct({ ...identity, of, quantity: toDecimal(amount) }, options.tx)
    switch (result.status) {
      case 'recorded':
        return { status: 'recorded', period: toPeriod(result.period) }
      case 'exists':
        return judgeRepeat(identity, { quantity: toDecimal(-amount), at: undefined, corrects: of }, result.event)
      case 'unknown':
        throw new InvalidUsageError(
          'of',
          `${show(of)} names no usage recorded for tenant ${show(identity.tenantKey)} and feature ${name}`,
        )
      case 'exceeds':
        throw new InvalidUsageError(
          'quantity',
          `${show(quantity)} exceeds the ${result.left} left in event ${show(of)}`,
        )
    }
  }
}
