import { MAX_DATABASE_SKEW_MS, type World } from '../world/world.js'
import { type Counter, sum } from './counter.js'

export const LIMIT = 20
export const HOLD_SECONDS = 300

/** What the holder tells the auditor. */
export interface AuditedHold {
  /** It is about to commit `quantity`, which is no more than it reserved. */
  ending(quantity: number): void
  ended(): void
}

interface Share {
  counter: Counter
  quantity: number
  /** Until then it surely takes up room, as a hold or as usage. */
  untilMs: number
}

/** Promise 4: what surely takes up room under a limit never adds up to more than the limit. */
export class HoldAuditor {
  readonly #world: World
  readonly #shares: Share[] = []

  constructor(world: World) {
    this.#world = world
  }

  granted(counter: Counter, quantity: number, askedAtMs: number): AuditedHold {
    const isSure = ({ untilMs }: Share): boolean => untilMs > this.#world.scheduler.nowMs
    const share = { counter, quantity, untilMs: askedAtMs + HOLD_SECONDS * 1000 - 2 * MAX_DATABASE_SKEW_MS }
    this.#shares.push(share)
    const taken = sum(
      this.#shares.filter((each) => each.counter === counter && isSure(each)).map((each) => each.quantity),
    )
    this.#world.expect(taken <= LIMIT, 'promise 4', `a hold took ${counter} to ${taken}, past ${LIMIT}`)
    return {
      ending(committed) {
        share.quantity = committed
      },
      ended() {
        // A commit after the lapse may rightly go past the limit.
        if (isSure(share)) share.untilMs = Number.POSITIVE_INFINITY
      },
    }
  }
}
