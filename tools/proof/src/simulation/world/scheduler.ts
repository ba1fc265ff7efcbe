import { setImmediate as microtasksDone } from 'node:timers/promises'

interface Step {
  atMs: number
  run(): unknown
}

/** Simulated time. Steps run one at a time, each to its end, so their order is all that there is to a run. */
export class Scheduler {
  /** True time since the run began. No simulated process can read it as a wall clock. */
  nowMs = 0
  #steps: Step[] = []

  /** Returns a function that cancels the step. */
  after(delayMs: number, run: () => unknown): () => void {
    const step = { atMs: this.nowMs + delayMs, run }
    this.#steps.splice(this.#steps.findLastIndex(({ atMs }) => atMs <= step.atMs) + 1, 0, step)
    return () => {
      this.#steps = this.#steps.filter((other) => other !== step)
    }
  }

  /** Runs the steps of the next `durationMs`, or fewer once `isDone`. */
  async runFor(durationMs: number, isDone: () => boolean = () => false): Promise<void> {
    const endMs = this.nowMs + durationMs
    await microtasksDone()
    while (!isDone()) {
      const step = this.#steps[0]
      if (!step || step.atMs > endMs) return void this.leap(endMs - this.nowMs)
      this.#steps.shift()
      this.nowMs = Math.max(this.nowMs, step.atMs)
      await step.run()
      await microtasksDone()
    }
  }

  /** Lets time pass in which nothing runs, so hours cost nothing. Whatever was due happens late. */
  leap(durationMs: number): void {
    this.nowMs += durationMs
  }
}
