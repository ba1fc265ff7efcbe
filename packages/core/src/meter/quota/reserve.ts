import type { Amount } from '../../quantity/decimal.js'
import { amountOf, type OptionalQuantity, type Quantity } from '../../quantity/quantity.js'
import type { Catalog } from '../catalog.js'
import type { MeterContext } from '../context.js'
import type { Lanes } from '../lanes.js'
import { fits, toNumber, toUsage, type Usage } from '../read/usage.js'
import type { Decision, HoldLane, HoldRequest } from './hold-lane.js'
import { isMissing, missingUsageError } from './missing-usage.js'

/** A granted reservation, with the counter as it stood once the hold was added. */
export interface Hold extends Usage {
  allowed: true

  /**
   * Counts the real quantity, by default the reserved one, and ends the hold. If it rejects, the meter still has the
   * quantity and goes on trying. Null or NaN counts the reserved quantity, and is reported to `onError`. Only the first
   * `commit` or `release` has any effect.
   *
   * @example
   * await hold.commit(3120)
   */
  commit(...quantity: OptionalQuantity): Promise<void>

  /**
   * Ends the hold and counts nothing.
   *
   * @example
   * if (request.signal.aborted) await hold.release()
   */
  release(): Promise<void>

  /**
   * Gives the hold another `holdSeconds`. It resolves to false if the hold has ended or lapsed.
   *
   * @example
   * if (!(await hold.renew())) console.warn('The room may have gone to other work')
   */
  renew(): Promise<boolean>
}

/** A reservation that did not fit. */
export interface Refusal extends Usage {
  allowed: false
}

/** A hold as the meter works with it. */
export class GrantedHold {
  readonly request: HoldRequest
  readonly decision: Decision
  readonly #lane: HoldLane
  #state: 'held' | 'ending' | 'ended' = 'held'

  constructor(lane: HoldLane, request: HoldRequest, decision: Decision) {
    this.#lane = lane
    this.request = request
    this.decision = decision
  }

  async end(amount: Amount): Promise<void> {
    if (this.#state === 'ended') return
    if (this.#state === 'held') this.#lane.end(this.request, amount)
    this.#state = 'ending'
    await this.#lane.flush()
    this.#state = 'ended'
  }

  /** Ends the hold and counts `amount`, but leaves `end` able to count more. */
  endEarly(amount: Amount): void {
    this.#lane.end(this.request, amount)
  }

  async renew(): Promise<boolean> {
    return this.#state === 'held' && (this.request.amount === 0n || this.#lane.renew(this.request.key))
  }

  toHold(report: (error: Error) => void): Hold {
    const { amount, feature, span } = this.request
    return {
      allowed: true,
      ...toUsage({ ...this.decision, held: this.decision.held + amount }, span),
      commit: async (...given) => {
        if (!isMissing(given[0])) return this.end(amountOf(given[0], feature.decimals))
        if (given.length > 0 && this.#state === 'held') report(missingUsageError('commit', given[0], this.request))
        return this.end(amount)
      },
      release: () => this.end(0n),
      renew: () => this.renew(),
    }
  }
}

export type Reserver<Tenant> = (
  tenant: Tenant,
  name: string,
  quantity: Quantity,
  options?: { unlimited: true },
) => Promise<GrantedHold | Refusal>

export function reserver<Tenant>(
  { nowMs, report }: MeterContext,
  catalog: Catalog<Tenant>,
  lanes: Lanes<HoldLane>,
): Reserver<Tenant> {
  return async (tenant, name, quantity, options) => {
    const feature = catalog.feature(name)
    const tenantKey = catalog.keyOf(tenant)
    const amount = amountOf(quantity, feature.decimals)
    const at = nowMs()
    const span = catalog.current(tenant, tenantKey, at)
    const key = { tenantKey, feature: name, periodStart: span.start, holdId: crypto.randomUUID() }
    const request = {
      key,
      feature,
      span,
      at,
      amount,
      limit: options?.unlimited ? null : await feature.limitFor(tenant),
    }
    const lane = lanes.of(tenantKey)

    let decision = await lane.reserve(request)
    // A flush landed on the way, so the store counted that usage twice. The lane knows of the flush now.
    while (!decision.granted && fits(decision, amount)) decision = await lane.reserve(request)
    if (decision.granted) return new GrantedHold(lane, request, decision)

    const usage = toUsage(decision, span)
    const { used, limit } = usage
    report.event({ type: 'refusal', tenantKey, feature: name, quantity: toNumber(amount), used, limit })
    return { allowed: false, ...usage }
  }
}
