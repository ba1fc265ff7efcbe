import type { Dimensions } from '@meterstone/core'
import { LIMITS } from '../features.js'
import { MAX_DATABASE_SKEW_MS, type World } from '../world/world.js'
import { sum } from './counter.js'
import { figureNames } from './figures.js'

export const HOLD_SECONDS = 300

/** What the holder tells the auditor. */
export interface AuditedHold {
  /** It is about to commit `quantity`, which is no more than it reserved. */
  ending(quantity: number): void
  ended(): void
}

interface Share {
  /** The limits' counters that it is held against. */
  places: string[]
  quantity: number
  /** Until then it surely takes up room, as a hold or as usage. */
  untilMs: number
}

/** Promise 4: what surely takes up room under any limit never adds up to more than that limit. */
export class HoldAuditor {
  readonly #world: World
  readonly #shares: Share[] = []

  constructor(world: World) {
    this.#world = world
  }

  granted(tenant: string, atMs: number, dimensions: Dimensions, quantity: number, askedAtMs: number): AuditedHold {
    const isSure = ({ untilMs }: Share): boolean => untilMs > this.#world.scheduler.nowMs
    const limits = new Map<string, number>([
      [`${tenant} ${figureNames.total(atMs)}`, LIMITS.default],
      [`${tenant} ${figureNames.hourly(atMs)}`, LIMITS.hourly],
      [`${tenant} ${figureNames.perModel(atMs, dimensions)}`, LIMITS.perModel],
    ])
    const untilMs = askedAtMs + HOLD_SECONDS * 1000 - 2 * MAX_DATABASE_SKEW_MS
    const share = { places: [...limits.keys()], quantity, untilMs }
    this.#shares.push(share)
    for (const [place, limit] of limits) {
      const sure = this.#shares.filter((each) => each.places.includes(place) && isSure(each))
      const taken = sum(sure.map((each) => each.quantity))
      this.#world.expect(taken <= limit, 'promise 4', `a hold took ${place} to ${taken}, past ${limit}`)
    }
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
