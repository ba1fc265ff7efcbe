import type { TaskGroup } from './task-group.js'

/** Work that runs when it is woken, never twice at once. Woken while it runs, it runs again. */
export class Job {
  readonly #tasks: TaskGroup
  readonly #work: () => Promise<void>
  #running = false
  #woken = false
  #latestRun: Promise<void> | undefined

  constructor(tasks: TaskGroup, work: () => Promise<void>) {
    this.#tasks = tasks
    this.#work = work
  }

  get isRunning(): boolean {
    return this.#running
  }

  get isWoken(): boolean {
    return this.#woken
  }

  async idle(): Promise<void> {
    await this.#latestRun
  }

  wake(): void {
    this.#woken = true
    if (this.#running) return
    this.#running = true
    this.#latestRun = this.#tasks.run(async () => {
      try {
        while (this.#woken && !this.#tasks.signal.aborted) {
          this.#woken = false
          await this.#work()
        }
      } finally {
        this.#running = false
      }
    })
  }
}
