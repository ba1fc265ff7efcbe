import { type Origin, printedLine } from '../spool/format.js'
import type { WriteQueue } from '../write-queue.js'

/** A copy of unflushed usage for the logs, which may outlive the disk: one line of JSON for each sum. */
export function printUnflushed(queues: readonly WriteQueue[], originOf: (writer: string) => Origin): void {
  const lines = queues.flatMap((queue) => {
    if (!queue.hasUsage) return []
    queue.keepReceipt()
    const origin = originOf(queue.writer)
    return queue.sums
      .filter(({ amount }) => amount > 0n)
      .map(({ seq, increment }) => printedLine(origin, { ...increment, seq }, seq <= queue.sentSeq))
  })
  if (lines.length === 0) return
  // Node writes to a pipe in the background, and an exit drops whatever the pipe had no room for.
  Reflect.get(process.stderr, '_handle')?.setBlocking?.(true)
  console.error(`meterstone: exiting with unflushed usage. "meterstone recover" counts these lines once, even if the spool is recovered too.
${lines.join('\n')}`)
}
