import { sleep } from '../../timers.js'
import type { MeterContext } from '../context.js'
import { MAX_WRITE_SIZE, type WriteQueue } from '../write-queue.js'

/** Returns a function that resolves once all that was in the queue when it was called is stored. */
export function bufferFlusher(
  { store, clock, report }: MeterContext,
  queue: WriteQueue,
  acknowledge: (seq: number) => void,
): () => Promise<void> {
  let inFlight: Promise<void> | undefined

  async function sendNext(): Promise<void> {
    const { receipt, increments } = queue.nextWrite()
    const started = clock.monotonicMs()
    const facts = () => ({ counters: increments.length, durationMs: clock.monotonicMs() - started })
    try {
      await store.flush(receipt, increments)
    } catch (error) {
      queue.keepReceipt()
      report.event({ type: 'flush_failed', ...facts() })
      throw error
    }
    acknowledge(receipt.seq)
    report.event({ type: 'flush', ...facts() })
  }

  return async () => {
    const target = queue.lastSeq
    let mayForgive = inFlight !== undefined
    while (queue.storedSeq < target) {
      inFlight ??= sendNext().finally(() => {
        inFlight = undefined
      })
      try {
        await inFlight
      } catch (error) {
        // A write that began before this call says nothing about the store now.
        if (!mayForgive) throw error
      }
      mayForgive = false
      // With much to flush, a store in this process would otherwise never let the event loop turn.
      if (target - queue.storedSeq > MAX_WRITE_SIZE) await sleep(0)
    }
  }
}
