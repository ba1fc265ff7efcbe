import type { Draft } from '@meterstone/exporter-kit'
import { execute } from '../database.js'
import { timed, together } from '../rounds.js'
import { BATCH_SIZE, FEATURE, type Settings, tenantOfCall } from '../settings.js'
import type { Round } from './side.js'

/** As many batches at once as the outbox sends by default. */
export const BATCHES_AT_ONCE = 4

export interface JobQueue {
  /** Where it keeps its jobs. */
  table: string
  enqueue(batch: Draft[]): Promise<unknown>
  drain(): Promise<unknown>
}

/**
 * Enqueues a round's jobs and drains them. In between, off the clock, the table is vacuumed and analysed: the queues plan
 * worse without statistics, and a run is too short for autovacuum to be relied on. Meterstone gets no such help.
 */
export async function queueRound({ url, drained }: Settings, queue: JobQueue): Promise<Round> {
  const waiting = payloadBatches(drained).values()
  const enqueueMs = await timed(() =>
    together(BATCHES_AT_ONCE, async () => {
      for (const batch of waiting) await queue.enqueue(batch)
    }),
  )
  await execute(url, `vacuum analyze ${queue.table}`)
  return { operations: drained, ms: enqueueMs + (await timed(queue.drain)) }
}

/** What the outbox would send for `count` events, in batches. The job queues are given them ready made. */
function payloadBatches(count: number): Draft[][] {
  const batches: Draft[][] = []
  for (let index = 0; index < count; index++) {
    if (index % BATCH_SIZE === 0) batches.push([])
    batches.at(-1)?.push({
      identifier: `ms_${crypto.randomUUID().replaceAll('-', '')}_${index}`,
      subjectKind: 'event',
      tenantKey: tenantOfCall(index),
      feature: FEATURE,
      quantity: '1',
      timestamp: '2026-01-15T12:00:00.000Z',
      periodStart: '2026-01-01T00:00:00.000Z',
      periodEnd: '2026-02-01T00:00:00.000Z',
      eventId: crypto.randomUUID(),
    })
  }
  return batches
}
