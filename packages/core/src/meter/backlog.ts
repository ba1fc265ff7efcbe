import type { Increment } from '../store/store.js'
import { sleep } from '../timers.js'
import type { MeterContext } from './context.js'
import type { HoldLane } from './quota/hold-lane.js'
import type { UsageBuffer } from './track/buffer.js'
import { bufferFlusher } from './track/flush.js'

/** The pauses between tries when this may be the process's last chance to flush. */
const LAST_CHANCE_DELAYS_MS = [50, 250, 750]

/** All that a meter has taken and not yet stored: tracked usage, and commits of holds. */
export interface Backlog {
  isEmpty(): boolean
  flush(): Promise<void>
  /** What was `sent` may have reached the store. */
  contents(): { sent: Increment[]; waiting: Increment[] }
}

export function meterBacklog(context: MeterContext, buffer: UsageBuffer, lanes: readonly HoldLane[]): Backlog {
  const flushBuffer = bufferFlusher(context, buffer)
  return {
    isEmpty: () => buffer.storedTotal === buffer.queuedTotal && lanes.every((lane) => lane.settlements.isEmpty),
    flush: async () => void (await Promise.all([flushBuffer(), ...lanes.map((lane) => lane.flush())])),
    contents() {
      const parts = [buffer.backlog(), ...lanes.map((lane) => lane.settlements.backlog())]
      return { sent: parts.flatMap((part) => part.sent), waiting: parts.flatMap((part) => part.waiting) }
    },
  }
}

/** Flushes, and tries again a few times in quick succession. */
export async function flushInsistently(backlog: Backlog): Promise<void> {
  for (const delay of LAST_CHANCE_DELAYS_MS) {
    try {
      return await backlog.flush()
    } catch {
      await sleep(delay)
    }
  }
  await backlog.flush()
}
