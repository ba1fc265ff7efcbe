// Compiled and never run. It fails to compile if a line marked as an error is accepted.
import { calendarMonth, createMeter, memoryStore, subscription } from '../index.js'

type Org = { id: string; plan: { tokens: number }; windows: { start: Date; end: Date }[] }
declare const org: Org
const store = memoryStore()
const tenantKey = (tenant: Org) => tenant.id

const plain = createMeter({ store, features: { api_calls: {}, gb: { decimals: 3 } } })
plain.track('acme', 'api_calls')
plain.track(7, 'gb', 5n)
// @ts-expect-error: a misspelt feature
plain.track('acme', 'api_cals')
// @ts-expect-error: an object needs tenantKey
plain.track(org, 'api_calls')
// @ts-expect-error: a quantity is not a flag
plain.track('acme', 'gb', true)

declare const reported: number | undefined
// @ts-expect-error: a missing figure is not 1
plain.track('acme', 'gb', reported)
// @ts-expect-error: a missing figure is not 1
await plain.check('acme', 'gb', reported)
// @ts-expect-error: a missing figure is not 1
const hold = await plain.reserve('acme', 'gb', reported)
// @ts-expect-error: nor is it the whole reservation
if (hold.allowed) await hold.commit(reported)
await plain.withQuota('acme', 'gb', 5, (running) => running.setTotal(reported))

const monthly = createMeter({ store, features: { api_calls: {} }, periodSource: calendarMonth() })
monthly.track('acme', 'api_calls')
// @ts-expect-error: a source that takes any tenant does not widen the meter's
monthly.track(org, 'api_calls')

const meters = [
  createMeter({ store, features: { tokens: { limit: (tenant) => tenant.plan.tokens } }, tenantKey }),
  createMeter({
    store,
    features: { tokens: { limit: async (tenant) => tenant.plan.tokens } },
    tenantKey: (tenant: Org) => tenant.id,
    periodSource: calendarMonth(),
  }),
  createMeter({
    store,
    features: { tokens: {} },
    tenantKey,
    periodSource: subscription({ windows: (tenant: Org) => tenant.windows }),
  }),
] as const

for (const meter of meters) {
  ;(await meter.withQuota(org, 'tokens', 1, async () => 'reply')) satisfies string
  const answer = await meter.reserve(org, 'tokens')
  if (answer.allowed) await answer.commit()
  // @ts-expect-error: a refusal cannot be committed
  await answer.commit()
}
// @ts-expect-error: the tenant is an Org
meters[0].track('acme', 'tokens')
// @ts-expect-error: the tenant is an Org
meters[1].track('acme', 'tokens')
// @ts-expect-error: the tenant is an Org
meters[2].track('acme', 'tokens')
// @ts-expect-error: a misspelt feature
await meters[1].usage(org, 'token')
