import type { Increment } from '../store/store.js'
import type { MeterContext } from './context.js'
import type { HoldLane } from './quota/hold-lane.js'
import type { Run } from './quota/run.js'
import type { UsageBuffer } from './track/buffer.js'
import { bufferFlusher } from './track/flush.js'

/** All that a meter has taken and not yet stored: tracked usage, the ends of holds, and what running work has declared. */
export interface Unflushed {
  /** Whether `flush` has nothing to send. */
  isEmpty(): boolean
  /** Whether `flush` has any usage to send. A hold whose release is never sent only lapses later. */
  owesUsage(): boolean
  hasRunningWork(): boolean
  /** Rejects only if usage could not be stored. */
  flush(): Promise<void>
  /** For a process that is about to end: what running work has declared joins the next flush. */
  countRunningWork(): void
  /** What was `sent` may have reached the store. */
  contents(): { sent: Increment[]; waiting: Increment[] }
}

export function unflushedOf(
  context: MeterContext,
  buffer: UsageBuffer,
  lanes: readonly HoldLane[],
  runs: ReadonlySet<Run>,
): Unflushed {
  const flushBuffer = bufferFlusher(context, buffer)
  const flushLane = (lane: HoldLane): Promise<void> =>
    lane.flush().catch((error) => (lane.hasCommits ? Promise.reject(error) : undefined))
  return {
    isEmpty: () => buffer.queue.isEmpty && lanes.every((lane) => lane.queue.isEmpty),
    owesUsage: () => !buffer.queue.isEmpty || lanes.some((lane) => lane.hasCommits),
    hasRunningWork: () => runs.size > 0,
    flush: async () => void (await Promise.all([flushBuffer(), ...lanes.map(flushLane)])),
    countRunningWork() {
      for (const run of runs) run.countSoFar()
    },
    contents() {
      const queues = [buffer.queue, ...lanes.map((lane) => lane.queue)]
      const usage = (isSent: boolean): Increment[] =>
        queues.flatMap(({ sums, sentSeq }) =>
          sums.filter(({ seq, amount }) => amount > 0n && seq <= sentSeq === isSent).map((sum) => sum.increment),
        )
      return { sent: usage(true), waiting: [...usage(false), ...[...runs].flatMap((run) => run.uncounted)] }
    },
  }
}
