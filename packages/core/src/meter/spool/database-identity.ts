import type { Recovery } from '../../store/store.js'
import { within } from '../../timers.js'
import type { Origin } from './format.js'
import { type Target, targetOf } from './recover.js'

/** The caller already has its answer, so it is not kept long for this one. */
const MAX_WAIT_MS = 1000
/** A database can be made anew under a living meter, whose copies would then be refused. So one in use asks this often. */
const ASK_AGAIN_MS = 60_000

/** What a meter knows of which database it writes to. Every copy of its sums says so, and so cannot go into another. */
export class DatabaseIdentity {
  onChange: (() => void) | undefined

  readonly #recovery: Recovery | undefined
  readonly #nowMs: () => number
  #id: string | undefined
  #askAgainAtMs = 0
  #isLearning = false
  #hasWaited = false

  constructor(recovery: Recovery | undefined, nowMs: () => number) {
    this.#recovery = recovery
    this.#nowMs = nowMs
  }

  readonly origin = (writer: string): Origin => ({ writer, database: this.#id, address: this.#recovery?.address })

  /** Asks, unless it has lately learnt. It never rejects: a failure shows in the meter's own writes. */
  async learn(): Promise<void> {
    if (this.#isKnown || this.#isLearning || !this.#recovery) return
    this.#isLearning = true
    this.#askAgainAtMs = performance.now() + ASK_AGAIN_MS
    await this.ask().catch(() => {})
    this.#isLearning = false
  }

  /** Learns once `call` has shown that the store answers, and before its caller goes on to track. Only the first caller waits. */
  learnAfter<Result>(call: Promise<Result>): Promise<Result> {
    if (this.#isKnown || !this.#recovery) return call
    return call.then(async (result) => {
      const learnt = this.learn()
      if (this.#id !== undefined || this.#hasWaited) return result
      this.#hasWaited = true
      await within(MAX_WAIT_MS, () => learnt)
      return result
    })
  }

  /** Always asks, since the database may have been made anew. */
  async ask(): Promise<Target> {
    const target = await targetOf(this.#recovery as Recovery, this.#nowMs)
    this.#askAgainAtMs = performance.now() + ASK_AGAIN_MS
    if (target.id !== this.#id) {
      this.#id = target.id
      this.onChange?.()
    }
    return target
  }

  get #isKnown(): boolean {
    return this.#id !== undefined && performance.now() < this.#askAgainAtMs
  }
}
