import { selectNumber } from '../../database.js'
import { openMeterstone, storedUsage } from '../../meterstone.js'
import { CALLERS, FEATURE, type Settings, tenantOfCall } from '../../settings.js'
import { crowd, type Side } from '../side.js'

export const crowded = (settings: Settings): Promise<Side> => recording(settings, CALLERS)
export const alone = (settings: Settings): Promise<Side> => recording(settings, 1)

async function recording(settings: Settings, callers: number): Promise<Side> {
  const { url, roundMs } = settings
  const { meter } = await openMeterstone(settings)
  return {
    round: () =>
      crowd(roundMs, callers, (call) => meter.record(tenantOfCall(call), FEATURE, 1, { id: crypto.randomUUID() })),
    totals: async () => ({
      usage: await storedUsage(url),
      events: await selectNumber(url, 'select count(*) from meterstone.events'),
    }),
  }
}
