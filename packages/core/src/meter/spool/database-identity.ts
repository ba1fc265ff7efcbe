import type { Recovery } from '../../store/store.js'
import { within } from '../../timers.js'
import type { Origin } from './format.js'
import { type Target, targetOf } from './recover.js'

/** The caller already has its answer, so it is not kept long for this one. */
const MAX_WAIT_MS = 1000

/** What a meter knows of which database it writes to. Every copy of its sums says so, and so cannot go into another. */
export class DatabaseIdentity {
  onChange: (() => void) | undefined

  readonly #recovery: Recovery | undefined
  readonly #nowMs: () => number
  #id: string | undefined
  #isLearning = false
  #hasWaited = false

  constructor(recovery: Recovery | undefined, nowMs: () => number) {
    this.#recovery = recovery
    this.#nowMs = nowMs
  }

  readonly origin = (writer: string): Origin => ({ writer, database: this.#id, address: this.#recovery?.address })

  /** Asks, unless it is known. It never rejects: a failure shows in the meter's own writes. */
  async learn(): Promise<void> {
    if (this.#id !== undefined || this.#isLearning || !this.#recovery) return
    this.#isLearning = true
    await this.ask().catch(() => {})
    this.#isLearning = false
  }

  /** Learns once `call` has shown that the store answers, and before its caller goes on to track. That is tried once. */
  learnAfter<Result>(call: Promise<Result>): Promise<Result> {
    if (this.#id !== undefined || this.#hasWaited || !this.#recovery) return call
    return call.then(async (result) => {
      this.#hasWaited = true
      await within(MAX_WAIT_MS, () => this.learn())
      return result
    })
  }

  /** Always asks, since the database may have been made anew. */
  async ask(): Promise<Target> {
    const target = await targetOf(this.#recovery as Recovery, this.#nowMs)
    if (target.id !== this.#id) {
      this.#id = target.id
      this.onChange?.()
    }
    return target
  }
}
