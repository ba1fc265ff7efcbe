import { expect, test } from 'vitest'
import { eventOf, itemOf, seconds, subscriptionOf, windowsAfter } from './cycles.fixture.js'

const monthly = itemOf('11-10', '12-10')
const fee = itemOf('12-01', '12-08', { interval: 'week', usage_type: 'licensed', meter: null })
const quarterly = itemOf('09-10', '12-10', { interval_count: 3, meter: 'mtr_2' })

test.each([
  ['a fee', [fee, monthly]],
  ['usage on a longer interval that ends with it', [quarterly, monthly]],
  ['an item that joined in mid-cycle', [itemOf('11-20', '12-10'), monthly]],
])('monthly usage beside %s gives the month', (_, items) => {
  expect(windowsAfter([subscriptionOf(items)])).toEqual(['11-10 to 12-10'])
  expect(windowsAfter([subscriptionOf(items.toReversed())])).toEqual(['11-10 to 12-10'])
})

test("with a meter, other meters' items and subscriptions are passed over", () => {
  const sources = [subscriptionOf([monthly, quarterly]), subscriptionOf([monthly], { id: 'sub_2' })]
  expect(windowsAfter(sources, { meter: 'mtr_2' })).toEqual(['09-10 to 12-10'])
})

test.each([
  ['a subscription with no metered item', subscriptionOf([fee])],
  ['a first payment that is pending', subscriptionOf([monthly], { status: 'incomplete' })],
  ['a first payment that failed', subscriptionOf([monthly], { status: 'incomplete_expired' })],
  ['an event about something else', eventOf('11-10', { object: 'invoice' })],
])('%s gives no window', (_, source) => {
  expect(windowsAfter([source])).toEqual([])
})

test('an event of an older API version has its period on the subscription', () => {
  const { price, ...period } = monthly
  const old = subscriptionOf([{ price }], { ...period, billing_cycle_anchor: seconds('11-10') })
  expect(windowsAfter([eventOf('11-10', old)])).toEqual(['11-10 to 12-10'])
})

test.each([
  ['an id', 'sub_1', 'not a string'],
  ['nothing', undefined, 'must be a subscription'],
  ['a thin event', { object: 'v2.core.event' }, 'constructEvent'],
  ['no items', subscriptionOf([monthly], { items: undefined }), 'lacks its items'],
  ['a price that is an id', subscriptionOf([{ ...monthly, price: 'price_1' }]), 'their prices'],
  ['no period', subscriptionOf([{ price: monthly.price }]), 'current period'],
  ['items that are cut off', subscriptionOf([], { items: { data: [fee], has_more: true } }), 'some of its items'],
])('%s is refused', (_, source, words) => {
  const refused = { option: 'source', message: expect.stringContaining(words) }
  expect(() => windowsAfter([source])).toThrow(expect.objectContaining(refused))
})
