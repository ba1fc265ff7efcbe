import { withClock } from '@meterstone/core/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { startApp } from './app.fixture.js'
import { notificationOf } from './billing.fixture.js'
import { refusal } from './fake/ledger.fixture.js'
import type { Fault } from './fake/server.fixture.js'
import { readErrorReport } from './index.js'

const MID_JANUARY = new Date('2026-01-15T12:00:00Z')
const LOST_REPLY: Fault = { status: 502, raw: 'Bad gateway', lands: true }

test('a lost reply is sent again, and charged once', () =>
  withClock(MID_JANUARY, async () => {
    const { fake, record, drainFor, books } = await startApp()
    await record('acme', 7)
    fake.intercept(() => (fake.requests.length === 1 ? LOST_REPLY : undefined))
    await drainFor(2)
    expect(fake.requests).toHaveLength(2)
    expect(await books()).toMatchObject([{ counted: '7', accepted: '7', providerTotal: '7' }])
  }))

test('an item in doubt is parked before Stripe forgets its identifier', () =>
  withClock(MID_JANUARY, async () => {
    const { fake, record, drainFor, books } = await startApp()
    await record('acme', 7)
    fake.intercept(() => LOST_REPLY)
    await drainFor(26)
    fake.intercept(undefined)
    await drainFor(2)
    expect(await books()).toMatchObject([{ counted: '7', unconfirmed: '7', providerTotal: '7' }])
  }))

const FAULTS: (Fault | undefined)[] = [
  undefined,
  undefined,
  LOST_REPLY,
  { status: 502, raw: 'Bad gateway' },
  { status: 200, body: {} },
  { status: 503, body: {}, lands: true },
  { ...refusal(500, 'api_error'), lands: true },
  refusal(429, 'rate_limit'),
  refusal(409, 'too_many_concurrent_requests'),
  refusal(401, 'invalid_api_key'),
  refusal(400, 'archived_meter'),
]

test.each([
  ['windows', 1],
  ['windows', 2],
  ['events', 3],
] as const)('over days of faults in %s mode (seed %i), no unit is charged twice or lost', (mode, seed) =>
  withClock(MID_JANUARY, async () => {
    const { fake, outbox, record, drainFor, items, books } = await startApp({ mode })
    const faults = fc.sample(fc.constantFrom(...FAULTS), { seed, numRuns: 500, unbiased: true })
    const tenants = ['acme', 'globex', 'initech']
    for (const tenant of tenants) fake.customers.add(`cus_${tenant}`)

    async function useFor(rounds: number) {
      for (let round = 1; round <= rounds; round++) {
        for (const tenant of tenants) await record(tenant, round)
        await drainFor(3, 3)
      }
    }
    fake.intercept(() => (fake.requests.length === 2 ? { cut: 'reset', lands: true } : faults.pop()))
    await useFor(6)
    // An outage that outlasts Stripe's memory, in which some requests land unseen.
    fake.intercept(() => ({ ...LOST_REPLY, lands: fake.requests.length % 2 === 0 }))
    await useFor(10)
    fake.intercept(undefined)
    await drainFor(6)

    const charged = fake.charges.map(({ identifier }) => identifier)
    expect(charged).toEqual([...new Set(charged)])
    const [accepted, unconfirmed, rejected] = [
      await items('accepted'),
      await items('unconfirmed'),
      await items('rejected'),
    ]
    const isCharged = ({ identifier }: { identifier: string }) => charged.includes(identifier)
    expect(accepted.filter((item) => !isCharged(item))).toEqual([])
    expect(rejected.filter(isCharged)).toEqual([])
    expect(unconfirmed.length).toBeGreaterThan(0)

    // Everything that Stripe lacks was parked, since settling the parked items alone makes the books agree.
    const resolve = (chosen: { id: string }[], action: 'accept' | 'resend' | 'reissue') =>
      chosen.length > 0 &&
      outbox.resolve(
        chosen.map(({ id }) => id),
        action,
        { note: 'checked at Stripe' },
      )
    await resolve(unconfirmed.filter(isCharged), 'accept')
    await resolve(
      unconfirmed.filter((item) => !isCharged(item)),
      'resend',
    )
    await resolve(rejected, 'reissue')
    await drainFor(2)
    expect(await books()).toMatchObject(tenants.map(() => ({ counted: '76', accepted: '76', providerTotal: '76' })))
  }),
)

test('usage waits for its customer while other tenants are billed', () =>
  withClock(MID_JANUARY, async () => {
    const customers = new Map([['acme', 'cus_acme']])
    const { fake, record, drainFor, status } = await startApp({ customerId: (key) => customers.get(key) })
    await record('acme', 3)
    await record('globex', 40)
    await drainFor(1)
    expect([fake.billed(), await status()]).toMatchObject(['3', { accepted: 1, blocked: 1, discarded: 0 }])

    customers.set('globex', 'cus_globex')
    fake.customers.add('cus_globex')
    await drainFor(1)
    expect([fake.billed('cus_globex'), await status()]).toMatchObject(['40', { accepted: 2, blocked: 0 }])
  }))

test('an event that Stripe refuses later is rejected, and billed once it is reissued', () =>
  withClock(MID_JANUARY, async () => {
    let customer = 'cus_mistyped'
    const { stripe, outbox, record, drainFor, items, books } = await startApp({ customerId: () => customer })
    await record('acme', 10)
    await drainFor(1)
    expect(await books()).toMatchObject([{ accepted: '10', providerTotal: '0' }])

    const { rejections } = await readErrorReport({ destination: 'billing', event: notificationOf(stripe) })
    for (const rejection of rejections) await outbox.markRejected(rejection)
    expect(await books()).toMatchObject([{ accepted: '0', rejected: '10' }])

    customer = 'cus_acme'
    const ids = (await items('rejected')).map(({ id }) => id)
    await outbox.resolve(ids, 'reissue', { note: 'the customer id was mistyped' })
    await drainFor(1)
    expect(await books()).toMatchObject([{ counted: '10', accepted: '10', providerTotal: '10' }])
  }))

test('an event of zero is discarded unsent', () =>
  withClock(MID_JANUARY, async () => {
    const { fake, record, drainFor, status } = await startApp({ mode: 'events' })
    await record('acme', 0)
    await drainFor(1)
    expect(await status()).toMatchObject({ discarded: 1, rejected: 0 })
    expect(fake.requests).toEqual([])
  }))

test('a sum with more digits than Stripe takes is billed whole', () =>
  withClock(MID_JANUARY, async () => {
    const { fake, record, drainFor, status } = await startApp({}, { features: { tokens: { decimals: 12 } } })
    await record('acme', 1000)
    await record('acme', 0.000000000001)
    await drainFor(1)
    expect([fake.billed(), await status()]).toMatchObject(['1000.000000000001', { rejected: 0 }])
  }))

test('one event with more digits than Stripe takes is parked for a person', () =>
  withClock(MID_JANUARY, async () => {
    const { fake, record, drainFor, books } = await startApp({ mode: 'events' })
    await record('acme', 1234567890123456)
    await drainFor(1)
    expect(await books()).toMatchObject([{ rejected: '1234567890123456', needsPerson: true }])
    expect(fake.charges).toEqual([])
  }))

test.each([
  ['windows', { tokens: ({ model }) => model && `tokens_${model}` }],
  ['events', (feature, { model }) => model && `${feature}_${model}`],
] as const)('in %s mode, dimensions choose the meter, and the total covers all of them', (mode, eventName) =>
  withClock(MID_JANUARY, async () => {
    const features = { tokens: { dimensions: ['model'] } }
    const { fake, meter, outbox, books } = await startApp(
      { mode, eventName, groupBy: { tokens: ['model'] } },
      { features },
    )
    const [large, small] = [fake.addMeter('tokens_large'), fake.addMeter('tokens_small')]
    await meter.record('acme', 'tokens', 1, { id: 'a', dimensions: { model: 'large' } })
    meter.track('acme', 'tokens', 20, { dimensions: { model: 'small' } })
    await meter.flush()
    expect(await books()).toMatchObject([{ unstaged: '21', providerTotal: null, needsPerson: false }])
    await outbox.drain()
    expect(Object.fromEntries(fake.charges.map((charge) => [charge.meter, charge.value]))).toEqual({
      [large.id]: '1',
      [small.id]: '20',
    })
    await outbox.prune({ before: '2026-02-01' })
    expect((await outbox.list()).items).toEqual([])
    expect(await books()).toMatchObject([{ accepted: '21', providerTotal: '21', needsPerson: false }])

    await meter.record('acme', 'tokens', 300, { id: 'no model' })
    await outbox.drain()
    expect(await books()).toMatchObject([{ unstaged: '300', providerTotal: '21', needsPerson: true }])
  }),
)
