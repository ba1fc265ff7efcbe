// Compiled and never run. It fails to compile if a line marked as an error is accepted.
import {
  createMeter,
  type Dimensions,
  daily,
  type FeatureOptions,
  type Hold,
  type Meter,
  type MeterOptions,
  memoryStore,
  type RecordOptions,
  type Refusal,
  type RunningHold,
  spanSource,
  subscription,
  type Usage,
} from '../index.js'

type Org = { id: string; plan: { daily: number; member: number }; windows: { start: Date; end: Date }[] }
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false
declare const org: Org
const store = memoryStore()
const tenantKey = (tenant: Org) => tenant.id
const days = { from: '2026-01-01', to: '2026-02-01' }

const meter = createMeter({
  store,
  tenantKey: (tenant: Org) => tenant.id,
  periodSource: subscription({ windows: (tenant) => tenant.windows }),
  features: {
    messages: {
      dimensions: ['member', 'channel'],
      limits: {
        day: { limit: (tenant) => tenant.plan.daily, periodSource: daily() },
        paid: { limit: 5, periodSource: subscription({ windows: (tenant) => tenant.windows }) },
        member: {
          limit: (tenant, dimensions) => {
            true satisfies Same<typeof tenant, Org>
            true satisfies Same<typeof dimensions, Dimensions<'member'>>
            return tenant.plan.member
          },
          per: ['member'],
        },
      },
    },
    tokens: { dimensions: ['model', 'kind'], limit: async (tenant) => tenant.plan.daily },
    bare: { limits: { only: { limit: (tenant) => tenant.plan.daily } } },
    usd: { decimals: 9 },
    seats: { aggregation: 'max' },
    users: { aggregation: 'unique' },
  },
})

// Dimensions
meter.track(org, 'tokens', 1, { dimensions: { model: 'large', kind: null } })
// @ts-expect-error: a misspelt dimension
meter.track(org, 'tokens', 1, { dimensions: { modle: 'large' } })
// @ts-expect-error: a feature without dimensions
meter.track(org, 'usd', 1, { dimensions: { model: 'large' } })
// @ts-expect-error: another feature's dimension
await meter.record(org, 'tokens', 1, { id: 'a', dimensions: { member: 'ann' } })
// @ts-expect-error: another feature's dimension
await meter.check(org, 'tokens', 1, { dimensions: { member: 'ann' } })
// @ts-expect-error: another feature's dimension
await meter.usage(org, 'tokens', { dimensions: { member: 'ann' } })
// @ts-expect-error: another feature's dimension
await meter.correct(org, 'tokens', 1, { id: 'a', at: new Date(), dimensions: { member: 'ann' } })
await meter.withQuota(org, 'tokens', 5, (running) => {
  running satisfies RunningHold
  running.add(1, { dimensions: { kind: 'input' } })
  // @ts-expect-error: a misspelt dimension
  running.add(1, { dimensions: { knid: 'input' } })
  // @ts-expect-error: a misspelt dimension
  running.setTotal([{ quantity: 1, dimensions: { knid: 'input' } }])
})
const hold = await meter.reserve(org, 'messages', 1, { dimensions: { member: 'ann' } })
hold satisfies Hold | Refusal
if (hold.allowed) await hold.commit([{ quantity: 1, dimensions: { channel: 'web' } }])
// @ts-expect-error: a misspelt dimension
if (hold.allowed) await hold.commit([{ quantity: 1, dimensions: { chanel: 'web' } }])

// Reading
const groups = await meter.breakdown(org, 'tokens', { groupBy: ['model'], where: { kind: 'input' } })
true satisfies Same<(typeof groups)[0]['dimensions'], Dimensions<'model'>>
const rows = await meter.history(org, 'tokens', { ...days, groupBy: ['kind'] })
true satisfies Same<(typeof rows)[0]['dimensions'], Dimensions<'kind'>>
await meter.history(org, 'seats', days)
// @ts-expect-error: a misspelt dimension
await meter.breakdown(org, 'tokens', { groupBy: ['modle'] })
// @ts-expect-error: a misspelt dimension
await meter.history(org, 'tokens', { ...days, groupBy: ['modle'] })
// @ts-expect-error: a misspelt dimension
await meter.history(org, 'tokens', { ...days, where: { modle: 'large' } })

// Limits
const all = await meter.usage(org, { dimensions: { member: 'ann' } })
all.usd satisfies Usage
true satisfies Same<keyof typeof all.messages.limits, 'day' | 'paid' | 'member'>
true satisfies Same<keyof typeof all.tokens.limits, 'default'>
true satisfies Same<keyof typeof all.bare.limits, 'only'>
true satisfies Same<keyof typeof all.usd.limits, never>
if (!hold.allowed) hold.refusedBy satisfies { feature: 'messages'; limit: 'day' | 'paid' | 'member' }
;(await meter.check(org, 'tokens')).refusedBy?.limit satisfies 'default' | undefined

// Aggregations
meter.track(org, 'usd')
meter.track(org, 'seats', 4)
meter.track(org, 'users', 'ann')
// @ts-expect-error: a level has no default
meter.track(org, 'seats')
// @ts-expect-error: a value is a string
meter.track(org, 'users', 7)
// @ts-expect-error: a value is a string
await meter.record(org, 'users', 7, { id: 'a' })
// @ts-expect-error: not a sum
await meter.reserve(org, 'seats', 1)
// @ts-expect-error: not a sum
await meter.withQuota(org, 'seats', 1, () => {})
// @ts-expect-error: not a sum
await meter.correct(org, 'users', 1, { id: 'a', of: 'b' })
// @ts-expect-error: not a sum
await meter.breakdown(org, 'seats', { groupBy: [] })

// Configuration
// @ts-expect-error: a misspelt option
createMeter({ store, features: { a: { decimals: 1, limt: 5 } } })
// @ts-expect-error: a misspelt option beside a callback
createMeter({ store, tenantKey, features: { a: { limit: (tenant) => tenant.plan.daily, decimal: 1 } } })
// @ts-expect-error: a misspelt option of a limit
createMeter({ store, features: { a: { limits: { day: { limit: 5, period: daily() } } } } })
// @ts-expect-error: a misspelt option of the meter
createMeter({ store, features: { a: {} }, holdSecs: 60 })
// @ts-expect-error: a misspelt aggregation
createMeter({ store, features: { a: { aggregation: 'maximum' } } })
// @ts-expect-error: a misspelt dimension
createMeter({ store, features: { a: { dimensions: ['member'], limits: { each: { limit: 5, per: ['membr'] } } } } })
// @ts-expect-error: a limit is given only the dimensions in per
createMeter({ store, features: { a: { dimensions: ['m'], limits: { each: { limit: (_, { m }) => m } } } } })
// @ts-expect-error: an object needs tenantKey
createMeter({ store, features: { a: { limit: (tenant: Org) => tenant.plan.daily } } })
// @ts-expect-error: an object needs tenantKey
createMeter({ store, features: { a: { limits: { day: { limit: (tenant: Org) => tenant.plan.daily } } } } })
// @ts-expect-error: an object needs tenantKey
createMeter({ store, features: { a: {} }, periodSource: subscription({ windows: (tenant: Org) => tenant.windows }) })
// @ts-expect-error: it would check no names
createMeter<Org>({ store, tenantKey, features: { a: {} } })
createMeter({ store, features: { a: { limit: (tenant: string) => tenant.length } } }).track('acme', 'a')
createMeter({ store, features: { a: { limits: { day: { limit: 1, periodSource: daily() } } } } }) satisfies Meter
createMeter({
  store,
  features: { a: {} },
  periodSource: spanSource('own', (tenant, ms) => ({ start: ms, end: ms + tenant.plan.daily, source: 'own' })),
  tenantKey,
})

// Features that are declared apart, or named by hand
const apart = {
  a: { dimensions: ['member'], limits: { each: { limit: 5, per: ['member'] } } },
  b: { aggregation: 'max' },
}
const widened = createMeter({ store, features: apart })
widened.track('acme', 'a', 1, { dimensions: { member: 'ann' } })
widened.track('acme', 'b', 1)
// @ts-expect-error: a misspelt feature
widened.track('acme', 'c')
declare const computed: Record<string, FeatureOptions<Org>>
await createMeter({ store, tenantKey, features: computed }).reserve(org, 'any', 1, { dimensions: { any: 'a' } })
createMeter({ store, features: JSON.parse('{}') }).track('acme', 'any')
declare const forAnyTenant: Record<string, FeatureOptions<unknown>>
createMeter({ store, features: forAnyTenant }) satisfies Meter
declare const options: MeterOptions<Org, 'a' | 'b'>
createMeter(options).track(org, 'a')
const named = createMeter<Org, 'a' | 'b'>({
  store,
  tenantKey: (tenant) => tenant.id,
  features: { a: { dimensions: ['m'], limits: { m: { limit: (_, { m }) => m ?? 1, per: ['m'] } } }, b: {} },
})
// @ts-expect-error: a misspelt feature
named.track(org, 'c')

// Annotations and wrappers
meter satisfies Meter<Org>
meter satisfies Meter<Org, keyof typeof all>
meter satisfies Meter<Org, 'tokens' | 'seats'>
// @ts-expect-error: another tenant
meter satisfies Meter
widened satisfies Meter
createMeter({ store, features: { seats: { aggregation: 'max' } } }) satisfies Meter
export const annotated: Meter<Org, 'a'> = createMeter({
  store,
  tenantKey,
  features: { a: { limit: (o) => o.plan.daily } },
})
export async function spend<Tenant, Feature extends string>(on: Meter<Tenant, Feature>, who: Tenant, feature: Feature) {
  on.track(who, feature)
  await on.record(who, feature, 1, { id: 'a' })
  await on.reserve(who, feature, 1, { dimensions: { any: 'a' } })
  return on.withQuota<string>(who, feature, 1, () => 'reply')
}
export async function count<Feature extends 'usd' | 'tokens'>(feature: Feature) {
  meter.track(org, feature, 1)
  await meter.record(org, feature, 1, { id: 'a' })
}
export function make<Tenant, Feature extends string>(given: MeterOptions<Tenant, Feature>): Meter<Tenant, Feature> {
  return createMeter(given)
}

export function keyed<Tenant>(keyOf: (tenant: Tenant) => string): Meter<Tenant, 'a'> {
  return createMeter({ store, tenantKey: keyOf, features: { a: {} } })
}

// Properties
interface Request {
  path: string
  retry?: Request
  tags: { name: string }[]
}
declare const request: Request
declare const recordOptions: RecordOptions
await meter.record(org, 'usd', 1, recordOptions)
await meter.record(org, 'usd', 1, { id: 'a', properties: request })
await meter.record(org, 'usd', 1, { id: 'a', properties: { requests: [request], none: null } })
// @ts-expect-error: JSON has no dates
await meter.record(org, 'usd', 1, { id: 'a', properties: { request, at: new Date() } })
// @ts-expect-error: JSON has no bigints
await meter.record(org, 'usd', 1, { id: 'a', properties: { sizes: [1n] } })
// @ts-expect-error: JSON has no functions
await meter.record(org, 'usd', 1, { id: 'a', properties: { tenantKey } })
// @ts-expect-error: properties are an object
await meter.record(org, 'usd', 1, { id: 'a', properties: ['a'] })
// @ts-expect-error: properties are an object
await meter.record(org, 'usd', 1, { id: 'a', properties: 'a' })
