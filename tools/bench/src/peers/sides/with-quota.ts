import { openMeterstone, storedUsage } from '../../meterstone.js'
import { CALLERS, FEATURE, type Settings, tenantOfCall } from '../../settings.js'
import { crowd, type Side } from '../side.js'

export const hot = (settings: Settings): Promise<Side> => limiting(settings, () => tenantOfCall(0))
export const spread = (settings: Settings): Promise<Side> => limiting(settings, tenantOfCall)

async function limiting(settings: Settings, tenantOf: (call: number) => string): Promise<Side> {
  const { meter } = await openMeterstone(settings)
  let worked = 0
  const work = async (): Promise<void> => {
    worked++
  }
  return {
    round: () => crowd(settings.roundMs, CALLERS, (call) => meter.withQuota(tenantOf(call), FEATURE, 1, work)),
    // Nothing is flushed first: a call counts as done only if its usage was stored when it resolved.
    totals: async () => ({ usage: await storedUsage(settings.url), 'work done': worked }),
  }
}
