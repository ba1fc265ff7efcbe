import type { Draft } from '@meterstone/exporter-kit'
import { together } from '../rounds.js'
import { BATCH_SIZE, FEATURE, tenantOfCall } from '../settings.js'

/** As many batches at once as the outbox sends by default. */
export const BATCHES_AT_ONCE = 4

/** What the outbox would send for `count` events, in batches. The job queues are given them ready made. */
export function payloadBatches(count: number): Draft[][] {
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

export function enqueueAll(batches: Draft[][], enqueue: (batch: Draft[]) => Promise<unknown>): Promise<void> {
  const waiting = batches.values()
  return together(BATCHES_AT_ONCE, async () => {
    for (const batch of waiting) await enqueue(batch)
  })
}
