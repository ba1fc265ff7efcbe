import { withClock } from '@meterstone/core/testing'
import { createItem, waive } from '@meterstone/exporter-kit'
import { expect, test } from 'vitest'
import { deliver, draftOf, itemOf, startBilling } from './billing.fixture.js'
import { page } from './fake/account.fixture.js'
import { refusal } from './fake/ledger.fixture.js'
import { API_KEY } from './fake/server.fixture.js'
import type { StripeMeterEvent } from './index.js'

function queryOf({ periodStart, periodEnd } = draftOf(), signal = new AbortController().signal) {
  const period = { periodStart: new Date(periodStart), periodEnd: new Date(periodEnd) }
  return { tenantKey: 'acme', feature: 'tokens', ...period, signal }
}

test('periods that turn in the middle of a minute each get their own usage', async () => {
  const { destination, exporter } = await startBilling()
  const turn = '2026-02-10T09:30:25.000Z'
  const ending = { periodStart: '2026-01-10T09:30:25.000Z', periodEnd: turn }
  const next = { periodStart: turn, periodEnd: '2026-03-10T09:30:25.000Z' }
  const drafts = [
    draftOf({ ...ending, timestamp: '2026-02-10T09:30:24.000Z', quantity: '3' }),
    draftOf({ ...next, timestamp: turn, quantity: '40' }),
  ]
  await withClock(new Date(turn), async () => {
    for (const draft of drafts) {
      await deliver(exporter, [createItem({ payload: (await destination.payload(draft)) as StripeMeterEvent })])
    }
  })
  expect(await Promise.all(drafts.map((draft) => destination.providerTotal(queryOf(draft))))).toEqual(['3', '40'])
})

test.each([
  [[], '0'],
  [[1, 2, 3, 4, 5], '15'],
  [[0.1 + 0.2, 1e-7], '0.3000001'],
  [[100_000.1 + 0.2], '100000.3'],
  [[Number.MAX_SAFE_INTEGER, 2], '9007199254740993'],
  [[1e21, -0.5], '999999999999999999999.5'],
])('the summaries %j, over pages of two, are %s', async (values, total) => {
  const { fake, destination } = await startBilling()
  const summaries = values.map((aggregated_value, index) => ({ id: `mtrusg_${index}`, aggregated_value }))
  fake.intercept(({ url }) => (url.pathname.endsWith('summaries') ? page(summaries, url.searchParams, 2) : undefined))
  expect(await destination.providerTotal(queryOf())).toBe(total)
})

test('a meter that was archived and replaced still counts', async () => {
  const { fake, destination, exporter } = await startBilling()
  await deliver(exporter, [itemOf({ value: '5' })])
  for (const meter of fake.meters) meter.status = 'inactive'
  fake.addMeter('tokens')
  await deliver(exporter, [itemOf({ value: '7' })])
  expect(await destination.providerTotal(queryOf())).toBe('12')
})

test.each([{ customerId: () => null }, { customerId: () => waive('free plan') }, { eventName: 'no_such_meter' }])(
  'with no customer or meter there is no total (%#)',
  async (options) => {
    const { destination } = await startBilling(options)
    expect(await destination.providerTotal(queryOf())).toBeNull()
  },
)

test("many counters list the meters once, and keep to the sandbox's rate", async () => {
  const { fake, destination } = await startBilling({}, { livemode: false })
  await Promise.all(Array.from({ length: 30 }, () => destination.providerTotal(queryOf())))
  expect(fake.requests).toHaveLength(31)
  expect(fake.load.limitsBroken).toBe(0)
})

test('a failure is an error without the key, and is not remembered', async () => {
  const { fake, destination } = await startBilling()
  fake.intercept(() => refusal(403, 'forbidden', `${API_KEY} may not read meters.`))
  await expect(destination.providerTotal(queryOf())).rejects.toMatchObject({
    code: 'stripe_read_failed',
    message: "Could not list Stripe's meters. forbidden: [req_1] [redacted] may not read meters. (HTTP 403)",
  })
  fake.intercept(undefined)
  expect(await destination.providerTotal(queryOf())).toBe('0')
})

test.each([{}, { data: [{ id: 'mtrusg_1' }] }])('the answer %j is an error, not a zero', async (body) => {
  const { fake, destination } = await startBilling()
  fake.intercept(({ url }) => (url.pathname.endsWith('summaries') ? { status: 200, body } : undefined))
  await expect(destination.providerTotal(queryOf())).rejects.toMatchObject({ code: 'stripe_read_failed' })
})

test('an abort ends the paging', async () => {
  const { fake, destination } = await startBilling()
  const controller = new AbortController()
  fake.intercept(({ url }) => {
    if (!url.pathname.endsWith('summaries')) return undefined
    controller.abort()
    return { status: 200, body: { data: [{ id: 'mtrusg_1', aggregated_value: 1 }], has_more: true } }
  })
  await expect(destination.providerTotal(queryOf(draftOf(), controller.signal))).rejects.toThrow(/aborted/)
  expect(fake.requests).toHaveLength(2)
})
