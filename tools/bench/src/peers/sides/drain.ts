import { acceptedItems, openMeterstone, recordMany } from '../../meterstone.js'
import { timed } from '../../rounds.js'
import { type Settings, tenantOfCall } from '../../settings.js'
import type { Side } from '../side.js'

/** The events are recorded off the clock. Staging them is what enqueueing is to a job queue. */
export async function drain(settings: Settings): Promise<Side> {
  const { meter, outbox, delivered } = await openMeterstone(settings)
  return {
    async round() {
      await recordMany(meter, settings.drained, tenantOfCall)
      return { operations: settings.drained, ms: await timed(() => outbox.drain()) }
    },
    totals: async () => ({ delivered: delivered(), accepted: await acceptedItems(outbox) }),
  }
}
