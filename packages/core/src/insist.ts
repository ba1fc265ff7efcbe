import { sleep } from './timers.js'

/** Long enough to ride out a dropped connection, and short enough for a process that is about to end. */
const PAUSES_MS = [50, 250, 750]

/**
 * Tries `work` up to four times in about a second, and rejects with the last failure. `work` must be safe to repeat.
 *
 * @example
 * await insist(() => meter.flush())
 */
export async function insist<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const pause of PAUSES_MS) {
    try {
      return await work()
    } catch {
      await sleep(pause)
    }
  }
  return work()
}
