import { ConfigError } from '@meterstone/core'
import { checkOptions } from '@meterstone/core/internal'
import type { Worker } from '../worker/worker.js'
import type { OperatorContext } from './context.js'
import { tenantOption } from './input.js'
import { type Owed, owedTo } from './owed.js'

/** What a tenant still has on its way after `drain({ tenantKey })`. It is empty once every destination has it all. */
export interface TenantDrained {
  owed: (Owed & { destination: string })[]
}

export async function drainTenant(
  { database, stored }: OperatorContext,
  worker: Worker,
  options: { tenantKey: string },
): Promise<TenantDrained> {
  checkOptions('options', options, ['tenantKey'])
  const tenantKey = tenantOption(options.tenantKey)
  if (!tenantKey) throw new ConfigError('tenantKey', 'is required. To drain every tenant, give no options')
  await worker.drain(tenantKey)

  const owed: TenantDrained['owed'] = []
  for (const destination of await stored()) {
    if (destination.retired) continue
    const features = await database.transaction((query) => owedTo(query, database.schema, destination, tenantKey))
    owed.push(...features.map((feature) => ({ destination: destination.name, ...feature })))
  }
  return { owed }
}
