import { ConfigError, MeterstoneError } from '../errors.js'
import { insist } from '../insist.js'
import { messageOf } from '../text.js'
import { backgroundTimer } from '../timers.js'
import type { MeterContext } from './context.js'
import { type ExitWatch, watchExit } from './exit/watch.js'
import { platformWaitUntil } from './platform.js'
import type { Unflushed } from './unflushed.js'

/** Decides when a meter flushes by itself: on a timer, under `waitUntil`, after a signal, and at exit. */
export class FlushSchedule {
  /** Whether a flush is coming that will take any usage added now. */
  armed = false

  readonly #context: MeterContext
  readonly #unflushed: Unflushed
  readonly #exit: ExitWatch | undefined
  #timer: ReturnType<typeof setTimeout> | undefined

  constructor(context: MeterContext, unflushed: Unflushed) {
    this.#context = context
    this.#unflushed = unflushed
    this.#exit = watchExit(unflushed, context, () => {
      // So that the next usage does not wait for the timer.
      this.armed = false
    })
  }

  /** For running work, which has nothing to flush unless the process ends first. */
  watchExit(): void {
    this.#exit?.begin()
  }

  arm(): void {
    if (this.armed) return
    this.armed = true
    this.#exit?.begin()
    const { waitUntil = platformWaitUntil(), report } = this.#context
    if (!waitUntil && !this.#exit?.isStopping()) return void this.#startTimer()
    const flushed = this.#flushPromptly()
    try {
      if (waitUntil) waitUntil(flushed)
    } catch (error) {
      // The usage is counted by now, so throwing would invite the caller to count it again.
      report.error(error)
    }
  }

  /** For a meter that has stored everything and takes no more. */
  stop(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.armed = false
    if (!this.#unflushed.hasRunningWork()) this.#exit?.release()
  }

  async #flushPromptly(): Promise<void> {
    // One flush takes all that this request tracks before it next waits.
    await undefined
    this.armed = false
    await this.#afterFlush(insist(this.#unflushed.flush))
  }

  #startTimer(): void {
    this.#timer ??= backgroundTimer(() => {
      const flushed = this.#unflushed.flush().finally(() => {
        this.#timer = undefined
        this.armed = false
      })
      void this.#afterFlush(flushed)
    }, this.#context.flushIntervalMs)
  }

  async #afterFlush(flushed: Promise<void>): Promise<void> {
    try {
      await flushed
    } catch (cause) {
      const message = `A flush failed. Its usage is kept, and will be tried again: ${messageOf(cause)}`
      const isKept = !(cause instanceof ConfigError && this.#unflushed.isEmpty())
      this.#context.report.error(isKept ? new MeterstoneError('flush_failed', message, { cause }) : cause)
    }
    if (!this.#unflushed.isEmpty()) this.#startTimer()
    else if (!this.#unflushed.hasRunningWork()) this.#exit?.end()
  }
}
