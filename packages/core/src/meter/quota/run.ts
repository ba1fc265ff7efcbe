import { MeterstoneError } from '../../errors.js'
import type { Amount } from '../../quantity/decimal.js'
import { amountOf, type Quantity } from '../../quantity/quantity.js'
import { show } from '../../text.js'
import { isMissing, missingUsageError } from './missing-usage.js'
import type { GrantedHold } from './reserve.js'

/**
 * How work under `withQuota` declares what it really used. With neither call, the reserved quantity counts. A call with
 * undefined, null or NaN declares nothing, and is reported to `onError`.
 */
export interface RunningHold {
  /**
   * Adds to the declared total, as for each chunk of a stream.
   *
   * @example
   * await meter.withQuota('acme', 'tokens', 4000, async (hold) => {
   *   for await (const chunk of stream) hold.add(chunk.tokens)
   * })
   */
  add(quantity: Quantity | null | undefined): void

  /**
   * Replaces the declared total.
   *
   * @example
   * await meter.withQuota('acme', 'tokens', 4000, (hold) => hold.setTotal(3120))
   */
  setTotal(quantity: Quantity | null | undefined): void
}

/** One call of `withQuota`, while its work runs. */
export class Run {
  readonly granted: GrantedHold
  /** The monotonic time at which its hold was granted or last renewed. */
  renewedAt: number
  readonly hold: RunningHold = {
    add: (quantity) => this.#declare('add', quantity),
    setTotal: (quantity) => this.#declare('setTotal', quantity),
  }

  /** Undefined once it has been called, since a stream may lack a figure in every chunk. */
  #reportMissing: ((error: Error) => void) | undefined
  #declared: Amount | undefined
  #counted: Amount = 0n
  #isGivenUp = false
  #ended = false

  constructor(granted: GrantedHold, grantedAt: number, report: (error: Error) => void) {
    this.#reportMissing = report
    this.granted = granted
    this.renewedAt = grantedAt
  }

  /** For a process that is about to end. If the work does finish first, the rest is counted then. */
  countSoFar(): void {
    const amount = this.#uncounted()
    if (amount === 0n && this.#isGivenUp) return
    this.#isGivenUp = true
    this.#counted += amount
    this.granted.endEarly(amount)
  }

  /** Resolves when its usage is stored. Work that `returned` without declaring anything used what it reserved. */
  end(returned: boolean): Promise<void> {
    this.#ended = true
    if (returned) this.#declared ??= this.granted.request.amount
    return this.granted.end(this.#uncounted())
  }

  #uncounted(): Amount {
    const amount = (this.#declared ?? 0n) - this.#counted
    return amount > 0n ? amount : 0n
  }

  #declare(call: 'add' | 'setTotal', more: unknown): void {
    if (this.#ended) {
      throw new MeterstoneError('hold_ended', `The work has returned, so ${show(more)} was not counted. Use track()`)
    }
    const { request } = this.granted
    if (isMissing(more)) {
      this.#reportMissing?.(missingUsageError(call, more, request))
      this.#reportMissing = undefined
      return
    }
    this.#declared = (call === 'add' ? (this.#declared ?? 0n) : 0n) + amountOf(more, request.feature.decimals)
  }
}
