import { MeterstoneError } from './errors.js'
import { backgroundTimer } from './timers.js'

/** Callers that were woken together, by the last batch too, call again within a few microtasks. Those cost no time. */
const GATHER_TICKS = 8
/** Past either, a larger batch saves next to nothing for each call, and keeps its callers waiting longer. */
const MAX_BATCH_CALLS = 1000
const MAX_BATCH_BYTES = 2 * 2 ** 20
/** Far more than a healthy store lets gather, and still a modest part of a small heap. */
const MAX_WAITING_CALLS = 50_000
const MAX_WAITING_BYTES = 64 * 2 ** 20
/** A caller is promised an answer within 30 seconds. The rest is for a timer that fires late. */
const DEADLINE_MS = 28_000

export interface BatcherOptions<Input, Output> {
  /** Answers each input, in order. If it throws, its batch rejects. `isStale` tells whether any has been given up. */
  run(inputs: Input[], isStale: () => boolean): Promise<Output[]>
  /** The memory that an input takes, where that varies. */
  bytesOf?(input: Input): number
  /** Hears of an input whose caller has been told that it failed, though `run` may still be at work on it. */
  onGiveUp?(input: Input): void
}

interface Call<Input, Output> {
  input: Input
  bytes: number
  dueMs: number
  resolve(output: Output): void
  reject(error: unknown): void
}

/**
 * Shares round trips to the store among concurrent callers. One batch runs at a time, and a call that finds none running
 * does not wait. A call that is not answered in time rejects, and is not run afterwards.
 */
export class Batcher<Input, Output> {
  readonly #options: BatcherOptions<Input, Output>
  // Both are oldest first, and hold only calls that have yet to be answered.
  #running: Call<Input, Output>[] = []
  readonly #waiting: Call<Input, Output>[] = []
  #waitingBytes = 0
  #working: Promise<void> | undefined
  #isWatching = false

  constructor(options: BatcherOptions<Input, Output>) {
    this.#options = options
  }

  add(input: Input): Promise<Output> {
    const bytes = this.#options.bytesOf?.(input) ?? 0
    if (this.#waiting.length >= MAX_WAITING_CALLS || this.#waitingBytes + bytes > MAX_WAITING_BYTES) {
      return Promise.reject(queueFullError(this.#waiting.length))
    }
    return new Promise((resolve, reject) => {
      this.#waiting.push({ input, bytes, dueMs: performance.now() + DEADLINE_MS, resolve, reject })
      this.#waitingBytes += bytes
      if (!this.#isWatching) this.#watch()
      this.#working ??= this.#work()
    })
  }

  /** Resolves when nothing is waiting or running. */
  async idle(): Promise<void> {
    await this.#working
  }

  async #work(): Promise<void> {
    while (this.#waiting.length > 0) {
      for (let tick = 0; tick < GATHER_TICKS; tick++) await undefined
      // After a stall, a reply may come before the overdue timer does.
      this.#giveUpOverdue()
      const calls = this.#take(batchSize(this.#waiting))
      if (calls.length === 0) break
      this.#running = calls
      try {
        const inputs = calls.map((call) => call.input)
        const outputs = await this.#options.run(inputs, () => this.#running.length < calls.length)
        for (const [index, call] of calls.entries()) call.resolve(outputs[index] as Output)
      } catch (error) {
        for (const call of calls) call.reject(error)
      }
      this.#running = []
    }
    this.#working = undefined
  }

  #take(count: number): Call<Input, Output>[] {
    const calls = this.#waiting.splice(0, count)
    for (const call of calls) this.#waitingBytes -= call.bytes
    return calls
  }

  /** One timer serves all calls. It is left to run out, so a stream of quick calls sets one for each deadline's length. */
  #watch(): void {
    const oldest = this.#running[0] ?? this.#waiting[0]
    this.#isWatching = oldest !== undefined
    if (!oldest) return
    const check = (): void => {
      this.#giveUpOverdue()
      this.#watch()
    }
    backgroundTimer(check, Math.max(1, Math.ceil(oldest.dueMs - performance.now())))
  }

  #giveUpOverdue(): void {
    const nowMs = performance.now()
    const running = overdueCount(this.#running, nowMs)
    const overdue = [...this.#running.slice(0, running), ...this.#take(overdueCount(this.#waiting, nowMs))]
    if (overdue.length === 0) return
    this.#running = this.#running.slice(running)
    const error = new MeterstoneError('store_failed', `The store gave no answer within ${DEADLINE_MS / 1000} seconds`)
    for (const call of overdue) {
      this.#options.onGiveUp?.(call.input)
      call.reject(error)
    }
  }
}

function overdueCount(calls: readonly { dueMs: number }[], nowMs: number): number {
  const firstInTime = calls.findIndex((call) => call.dueMs > nowMs)
  return firstInTime < 0 ? calls.length : firstInTime
}

function batchSize(calls: readonly { bytes: number }[]): number {
  let [size, bytes] = [0, 0]
  for (const call of calls) {
    bytes += call.bytes
    if (size === MAX_BATCH_CALLS || (size > 0 && bytes > MAX_BATCH_BYTES)) break
    size++
  }
  return size
}

function queueFullError(waiting: number): MeterstoneError {
  return new MeterstoneError(
    'queue_full',
    `${waiting} calls are already waiting for the store, so this one was not sent. Check that the store is reachable, or make fewer calls at once`,
  )
}
