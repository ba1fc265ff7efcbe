import { sleep } from '../../timers.js'
import type { MeterContext } from '../context.js'
import { MAX_FLUSH_SIZE, type UsageBuffer } from './buffer.js'

/** Returns a function that resolves once all that was in the buffer when it was called is stored. */
export function bufferFlusher({ store, clock, report }: MeterContext, buffer: UsageBuffer): () => Promise<void> {
  let inFlight: Promise<void> | undefined

  async function sendNext(): Promise<void> {
    const increments = buffer.nextFlush()
    const { receipt } = buffer.writer
    const started = clock.monotonicMs()
    const facts = () => ({ counters: increments.length, durationMs: clock.monotonicMs() - started })
    try {
      await store.flush(receipt, increments)
    } catch (error) {
      buffer.writer.failed()
      report.event({ type: 'flush_failed', ...facts() })
      throw error
    }
    buffer.acknowledge(receipt.seq)
    report.event({ type: 'flush', ...facts() })
  }

  return async () => {
    const target = buffer.queuedTotal
    let mayForgive = inFlight !== undefined
    while (buffer.storedTotal < target) {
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
      // With a long backlog, a store in this process would otherwise never let the event loop turn.
      if (target - buffer.storedTotal > MAX_FLUSH_SIZE) await sleep(0)
    }
  }
}
