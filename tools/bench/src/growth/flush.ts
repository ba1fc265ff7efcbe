import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { inNewDatabase } from '../database.js'
import { openMeterstone, storedUsage } from '../meterstone.js'
import { inChild } from '../process/in-child.js'
import { figure, type Report } from '../report.js'
import { FEATURE, type Settings, tenantKey } from '../settings.js'
import { liveBytes, longestBlockDuring } from './watch.js'

const MAX_BLOCK_MS = 50
const MAX_BYTES = 400
/** Compiled code and the driver's buffers stay, so what is kept is never quite nothing. */
const MAX_KEPT_PERCENT = 10
/** The first flush inserts the counters, and the others update them. */
const FLUSHES = 3
const WARM_UP_COUNTERS = 1000

interface Measured {
  spoolingMs: number[]
  blocksMs: number[]
  bufferBytes: number
  keptBytes: number
}

export function flush(settings: Settings, report: Report): Promise<void> {
  const counters = settings.flushedCounters
  report.section('flush', `${figure(counters)} changed counters, ${FLUSHES} times over`)
  return inNewDatabase(settings, async (own) => {
    const child = await inChild<ReturnType<typeof flusher>>(new URL(import.meta.url), 'flusher', own)
    const { spoolingMs, blocksMs, bufferBytes, keptBytes } = await child.call('measure')
    await child.end()
    report.line(`spooling the one turn that tracked them all: ${spoolingMs.map(figure).join(', ')} ms`)
    report.line(`longest block of each flush: ${blocksMs.map(figure).join(', ')} ms`)
    report.atMost('longest block of the event loop', Math.max(...blocksMs), MAX_BLOCK_MS, ' ms')
    report.atMost('buffer for each counter, with its key', bufferBytes / counters, MAX_BYTES, ' bytes')
    report.atMost('kept once tenants are quiet', (keptBytes / bufferBytes) * 100, MAX_KEPT_PERCENT, '%')
    report.total('usage', await storedUsage(own.url), WARM_UP_COUNTERS + FLUSHES * counters)
  })
}

/** Runs in the child. */
export function flusher(settings: Settings): { measure(): Promise<Measured> } {
  return {
    async measure() {
      const { meter, close } = await openMeterstone(settings)
      const change = (counters: number): void => {
        for (let index = 0; index < counters; index++) meter.track(tenantKey(index), FEATURE, 1)
      }
      change(WARM_UP_COUNTERS)
      await meter.flush()

      const before = liveBytes()
      const spoolingMs: number[] = []
      const blocksMs: number[] = []
      let bufferBytes = 0
      while (blocksMs.length < FLUSHES) {
        change(settings.flushedCounters)
        const trackedAt = performance.now()
        await nextTurn()
        spoolingMs.push(performance.now() - trackedAt)
        bufferBytes = Math.max(bufferBytes, liveBytes() - before)
        blocksMs.push(await longestBlockDuring(() => meter.flush()))
      }
      await sleep(2 * settings.roundMs)
      const keptBytes = Math.max(0, liveBytes() - before)
      await close()
      return { spoolingMs, blocksMs, bufferBytes, keptBytes }
    },
  }
}
