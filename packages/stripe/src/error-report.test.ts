import { expect, test } from 'vitest'
import { notificationOf, startBilling } from './billing.fixture.js'
import { readErrorReport } from './index.js'

const destination = 'billing'

test.each(['error_report_triggered', 'no_meter_found'])('%s gives rejections, and counts the rest', async (type) => {
  const { fake, stripe } = await startBilling()
  for (const identifier of ['a', 'b', 'c']) fake.laterErrors.push({ identifier, code: 'no_meter', message: 'None.' })
  fake.laterErrors.push({ identifier: 'd', code: 'a_new_code', message: 'Odd.\n' })
  fake.laterErrors.push({ identifier: '', code: 'a_new_code', message: 'Nameless.' })

  const event = notificationOf(stripe, `v1.billing.meter.${type}`)
  const report = await readErrorReport({ destination, event })
  expect(report).toEqual({
    rejections: [
      { destination, identifiers: ['a', 'b'], reason: 'no_meter: None.' },
      { destination, identifiers: ['d'], reason: 'a_new_code: Odd.\\u000a' },
    ],
    unsampled: 2,
  })
  expect(await readErrorReport({ stripe, destination, event })).toEqual(report)
  expect(await readErrorReport({ destination, event: await stripe.v2.core.events.retrieve('evt_1') })).toEqual(report)
})

test('any other event is an empty report, and is not fetched', async () => {
  const { fake, stripe } = await startBilling()
  const event = notificationOf(stripe, 'v2.core.event_destination.ping')
  expect(await readErrorReport({ destination, event })).toEqual({ rejections: [], unsampled: 0 })
  expect(fake.requests).toEqual([])
})

test('a report that cannot be read is an error, so that Stripe sends it again', async () => {
  const { fake, stripe } = await startBilling()
  const unfetchable = notificationOf(fake.client('sk_test_hush'))
  const bare = JSON.parse(JSON.stringify(notificationOf(stripe)))
  for (const event of [unfetchable, bare]) {
    await expect(readErrorReport({ destination, event })).rejects.toMatchObject({
      code: 'stripe_read_failed',
      message: expect.not.stringContaining('hush'),
    })
  }
})

test("a webhook's unparsed body is refused", async () => {
  await expect(readErrorReport({ destination, event: '{}' as never })).rejects.toMatchObject({ option: 'event' })
})
