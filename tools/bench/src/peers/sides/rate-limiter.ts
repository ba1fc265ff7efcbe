import { RateLimiterPostgres } from 'rate-limiter-flexible'
import { openPool, selectNumber } from '../../database.js'
import { LIMIT } from '../../meterstone.js'
import { CALLERS, type Settings, tenantOfCall } from '../../settings.js'
import { crowd, type Side } from '../side.js'

const MONTH_SECONDS = 30 * 86_400

export const hot = (settings: Settings): Promise<Side> => limiting(settings, () => tenantOfCall(0))
export const spread = (settings: Settings): Promise<Side> => limiting(settings, tenantOfCall)

/**
 * On a node-postgres pool, where `consume` is one prepared upsert, and without the timer that clears expired keys. Its
 * in-memory block only speeds up refusals, and there are none here.
 */
async function limiting({ url, roundMs }: Settings, tenantOf: (call: number) => string): Promise<Side> {
  const options = {
    storeClient: openPool(url),
    tableName: 'limits',
    points: LIMIT,
    duration: MONTH_SECONDS,
    clearExpiredByTimeout: false,
  }
  const limiter = await new Promise<RateLimiterPostgres>((resolve, reject) => {
    const made: RateLimiterPostgres = new RateLimiterPostgres(options, (error) =>
      error ? reject(error) : resolve(made),
    )
  })
  return {
    round: () => crowd(roundMs, CALLERS, (call) => limiter.consume(tenantOf(call), 1)),
    totals: async () => ({ usage: await selectNumber(url, 'select sum(points) from limits') }),
  }
}
