import { InvalidUsageError, MeterstoneError } from '../../errors.js'
import type { Amount } from '../../quantity/decimal.js'
import { amountOf, type Quantity } from '../../quantity/quantity.js'
import { messageOf, show } from '../../text.js'
import type { Catalog } from '../catalog.js'
import type { MeterContext } from '../context.js'
import { QuotaExceededError } from './quota-exceeded-error.js'
import { createRenewer } from './renewer.js'
import { Grant, type Reserver } from './reserve.js'

/** How work under `withQuota` declares what it really used. With neither call, the reserved quantity counts. */
export interface RunningHold {
  /** Adds to the declared total, as for each chunk of a stream. */
  add(quantity: Quantity): void
  /** Replaces the declared total. */
  setTotal(quantity: Quantity): void
}

export type Work<Result> = (hold: RunningHold) => Result | PromiseLike<Result>

export function quotaRunner<Tenant>(context: MeterContext, catalog: Catalog<Tenant>, reserve: Reserver<Tenant>) {
  const renewer = createRenewer(context)

  function reportUnstored(cause: unknown): void {
    const message = `A commit failed. Its usage is kept, and will be tried again: ${messageOf(cause)}`
    context.report.error(new MeterstoneError('flush_failed', message, { cause }))
  }

  return async <Result>(tenant: Tenant, name: string, quantity: Quantity, work: Work<Result>): Promise<Result> => {
    if (typeof work !== 'function') throw new InvalidUsageError('work', `must be a function, not ${show(work)}`)
    const grant = await reserve(tenant, name, quantity)
    if (!(grant instanceof Grant)) throw new QuotaExceededError(catalog.keyOf(tenant), name, quantity, grant)

    let declared: Amount | undefined
    let running = true
    const declare = (base: Amount, more: Quantity): void => {
      if (!running) {
        throw new MeterstoneError('hold_ended', `The work has returned, so ${show(more)} was not counted. Use track()`)
      }
      declared = base + amountOf(more, grant.request.feature.decimals)
    }

    renewer.add(grant)
    try {
      const result = await work({
        add: (more) => declare(declared ?? 0n, more),
        setTotal: (total) => declare(0n, total),
      })
      declared ??= grant.request.amount
      return result
    } finally {
      running = false
      renewer.delete(grant)
      await grant.settle(declared ?? 0n).catch(reportUnstored)
    }
  }
}
