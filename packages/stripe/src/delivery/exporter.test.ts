import { expect, test, vi } from 'vitest'
import { deliver, itemOf, startBilling } from '../billing.fixture.js'
import { API_KEY } from '../fake/server.fixture.js'
import { stripeDestination } from '../index.js'

const statuses = (outcomes: { status: string }[]) => outcomes.map(({ status }) => status)
const manyCustomers = (length: number, prefix = 'cus') =>
  Array.from({ length }, (_, index) => itemOf({ customer: `${prefix}_${index}` }))

test('four full batches for one customer and meter go one at a time, inside the timeout', async () => {
  const { fake, exporter } = await startBilling({}, { livemode: false, latencyMs: 10 })
  const batches = Array.from({ length: 4 }, () => Array.from({ length: exporter.describe().maxBatch }, () => itemOf()))
  const outcomes = await Promise.all(batches.map((batch) => deliver(exporter, batch)))
  expect(new Set(statuses(outcomes.flat()))).toEqual(new Set(['accepted']))
  expect(fake.load).toEqual({ limitsBroken: 0, mostAtOnce: 1 })
})

test("customers go side by side within the sandbox's rate, across the destinations of one client", async () => {
  const { fake, stripe, exporter } = await startBilling({}, { livemode: false, latencyMs: 100 })
  const other = stripeDestination({ stripe, customerId: () => null, eventName: 'tokens' }).exporter
  const outcomes = await Promise.all(
    [exporter, exporter, other, other].map((each, index) => deliver(each, manyCustomers(16, `cus_${index}`))),
  )
  expect(new Set(statuses(outcomes.flat()))).toEqual(new Set(['accepted']))
  expect(fake.load.limitsBroken).toBe(0)
  expect(fake.load.mostAtOnce).toBeGreaterThan(1)
})

test("once Stripe has answered in live mode, the sandbox's rate no longer holds", async () => {
  const { fake, exporter } = await startBilling()
  await deliver(exporter, [itemOf()])
  fake.intercept(() => ({ cut: 'hang' }))
  const controller = new AbortController()
  const deliveries = ['a', 'b', 'c', 'd'].map((prefix) => deliver(exporter, manyCustomers(16, prefix), controller))
  await vi.waitFor(() => expect(fake.requests).toHaveLength(65), 5000)
  controller.abort()
  await Promise.all(deliveries)
})

test.each([{ stripeAccount: 'acct_1' }, { stripeContext: 'acct_1' }])(
  "a live client with %o keeps to a connected account's rate",
  async (config) => {
    const { fake } = await startBilling()
    const stripe = fake.client(API_KEY, { ...config, telemetry: false })
    const { exporter } = stripeDestination({ stripe, customerId: () => null, eventName: 'tokens' })
    await deliver(exporter, [itemOf()])
    const outcomes = await deliver(exporter, manyCustomers(110))
    expect(new Set(statuses(outcomes))).toEqual(new Set(['accepted']))
    expect(fake.load.limitsBroken).toBe(0)
  },
)

test('an aborted signal starts nothing', async () => {
  const { fake, exporter } = await startBilling()
  expect(statuses(await deliver(exporter, [itemOf()], { signal: AbortSignal.abort() }))).toEqual(['retry'])
  expect(fake.requests).toEqual([])
})

test('an abort keeps what is known, doubts what is under way, and starts no more', async () => {
  const { fake, exporter } = await startBilling({}, { latencyMs: 50 })
  const controller = new AbortController()
  fake.intercept(() => void (fake.requests.length === 2 && controller.abort()))
  const outcomes = await deliver(exporter, [itemOf(), itemOf(), itemOf()], controller)
  expect(statuses(outcomes)).toEqual(['accepted', 'uncertain', 'retry'])

  expect(statuses(await deliver(exporter, [itemOf()]))).toEqual(['accepted'])
  expect(fake.requests).toHaveLength(3)
  expect(fake.load.limitsBroken).toBe(0)
})

test("an abort stops the SDK's repeat after a reset too", async () => {
  const { fake, exporter } = await startBilling()
  const controller = new AbortController()
  fake.intercept(() => {
    controller.abort()
    return { cut: 'reset', lands: true }
  })
  const [aborted, witness] = [itemOf(), itemOf()]
  expect(statuses(await deliver(exporter, [aborted], controller))).toEqual(['uncertain'])
  // Every repeat waits as long, so the first item's was due before that of an item which is reset later.
  await deliver(exporter, [witness])
  expect(fake.requests.map(({ key }) => key)).toEqual(
    [aborted, witness, witness].map((item) => item.payload.identifier),
  )
})

test.each(['hang', 'drip'] as const)('an answer that would %s costs its own item only', async (cut) => {
  const { fake, exporter } = await startBilling()
  const stuck = itemOf()
  fake.plan(stuck.payload.identifier, { cut })
  const outcomes = await deliver(exporter, [stuck, itemOf(), itemOf({ customer: 'cus_other' })], { timeoutMs: 1000 })
  expect(statuses(outcomes)).toEqual(['uncertain', 'retry', 'accepted'])
  expect(statuses(await deliver(exporter, [stuck]))).toEqual(['accepted'])
})

test('a batch is answered before its timeout, though a late request is still open', async () => {
  const { fake, exporter } = await startBilling({}, { latencyMs: 600 })
  const late = itemOf()
  fake.plan(late.payload.identifier, { cut: 'hang' })
  const signal = AbortSignal.timeout(2000)
  const outcomes = await deliver(exporter, [itemOf(), late], { timeoutMs: 2000, signal })
  expect(statuses(outcomes)).toEqual(['accepted', 'uncertain'])
  expect(signal.aborted).toBe(false)
})
