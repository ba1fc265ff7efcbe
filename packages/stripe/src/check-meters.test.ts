import { expect, test } from 'vitest'
import { startBilling } from './billing.fixture.js'
import { checkMeters } from './index.js'

test.each([
  ['archived', { status: 'inactive' }],
  ['not_sum', { default_aggregation: { formula: 'count' } }],
  ['pre_aggregated', { event_time_window: 'hour' }],
  ['customer_key', { customer_mapping: { event_payload_key: 'account' } }],
  ['value_key', { value_settings: { event_payload_key: 'bytes' } }],
  ['missing', { event_name: 'other' }],
])('finds a meter that is %s', async (code, overrides) => {
  const { fake, stripe } = await startBilling()
  fake.addMeter('images', overrides)
  expect(await checkMeters({ stripe, eventNames: ['tokens', 'images', 'images'] })).toEqual([
    { eventName: 'images', code, message: expect.stringContaining('"images"') },
  ])
})

test('finds an active meter pages behind its archived namesake', async () => {
  const { fake, stripe } = await startBilling()
  for (let count = 0; count < 250; count++) fake.addMeter('images', { status: 'inactive' })
  fake.addMeter('images')
  expect(await checkMeters({ stripe, eventNames: ['images'] })).toEqual([])
})

test('rejects when it cannot look', async () => {
  const { fake } = await startBilling()
  await expect(checkMeters({ stripe: fake.client('sk_test_hush'), eventNames: ['tokens'] })).rejects.toMatchObject({
    code: 'stripe_read_failed',
    message: expect.not.stringContaining('hush'),
  })
})

test.each([[[]], ['tokens'], [[undefined]]])('refuses the event names %j', async (eventNames) => {
  const { stripe } = await startBilling()
  await expect(checkMeters({ stripe, eventNames: eventNames as never })).rejects.toMatchObject({
    option: 'eventNames',
  })
})
