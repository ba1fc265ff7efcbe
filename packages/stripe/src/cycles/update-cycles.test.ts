import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createSubscriptions } from '../fake/subscriptions.fixture.js'
import { updateCycles, windowsOf } from '../index.js'
import { cyclesAfter, eventOf, itemOf, seconds, subscriptionOf, windowsAfter } from './cycles.fixture.js'

const DAY = 86_400
const trialUntil = (end) => subscriptionOf([itemOf('01-10', end)], { status: 'trialing' })

test('the later event says when a trial ends, and without events the later end does', () => {
  const [long, short] = [trialUntil('01-30'), trialUntil('01-20')]
  expect(windowsAfter([eventOf('01-12', short), eventOf('01-11', long), long])).toEqual(['01-10 to 01-20'])
  expect(windowsAfter([long, short])).toEqual(['01-10 to 01-30'])
})

test('no report undoes a cancellation', () => {
  const month = [itemOf('01-10', '02-10')]
  const canceled = subscriptionOf(month, { status: 'canceled', ended_at: seconds('01-15') })
  expect(windowsAfter([canceled, eventOf('01-14', subscriptionOf(month))])).toEqual(['01-10 to 01-15'])
})

test('only the newest 400 cycles are kept', () => {
  const [first] = cyclesAfter([trialUntil('01-20')])
  const older = Array.from({ length: 400 }, (_, start) => ({ ...first, start, end: start + 1 }))
  expect(updateCycles(Object.freeze(older), trialUntil('01-20'))).toEqual([...older.slice(1), first])
})

test.each([
  ['cycles', null, {}],
  ['cycles', '[]', {}],
  ['cycles[0]', [{ start: new Date(0), end: new Date(1) }], {}],
  ['meter', [], { meter: 'ai_tokens' }],
  ['meters', [], { meters: ['mtr_1'] }],
])('a wrong %s is refused by name', (option, cycles, options) => {
  expect(() => updateCycles(cycles, trialUntil('01-20'), options)).toThrow(expect.objectContaining({ option }))
})

/** Each of these at least once, in any order. */
const anyDelivery = (sources) =>
  fc.subarray(sources).chain((repeats) => {
    const all = [...sources, ...repeats]
    return fc.shuffledSubarray(all, { minLength: all.length })
  })

const anyStep = fc.record({
  wait: fc.oneof(fc.integer({ min: 1, max: 45 * DAY }), fc.constantFrom(1, 7 * DAY)),
  action: fc.constantFrom('wait', 'reset', 'change interval', 'move trial', 'cancel', 'replace'),
  interval: fc.constantFrom('week', 'month', 'year'),
  trial: fc.option(fc.integer({ min: 1, max: 60 * DAY }), { nil: undefined, freq: 2 }),
})

/** Takes a customer of the fake Stripe through the steps. It has a yearly fee beside its usage. */
function live(steps) {
  let now = seconds('01-01')
  let id: string | undefined
  const stripe = createSubscriptions({ charges: [], nowMs: () => now * 1000 })
  const fee = { price: { id: 'fee', recurring: { interval: 'year', usage_type: 'licensed', meter: null } } }
  for (const { wait, action, interval, trial } of steps) {
    now += wait
    const price = { id: interval, recurring: { interval, usage_type: 'metered', meter: 'mtr_1' } }
    if (id && (action === 'cancel' || action === 'replace')) stripe.cancel(id, true)
    if (!id || action === 'replace') id = stripe.create('cus_acme', [{ price }, fee], trial && now + trial).id
    else if (action === 'cancel') id = undefined
    else if (action === 'move trial') stripe.moveTrialEnd(id, now + (trial ?? DAY))
    else if (action !== 'wait') stripe.reset(id, action === 'reset' ? undefined : price)
  }
  const webhooks = stripe.webhooks()
  const periods = stripe.periods
    .filter(({ start, end }) => start < end)
    .map(({ start, end }) => ({ start: new Date(start * 1000), end: new Date(end * 1000) }))
  return { webhooks, periods }
}

test("whatever a customer does, and however the webhooks arrive, the windows are Stripe's periods", () => {
  const anyLife = fc
    .array(anyStep, { maxLength: 12, size: 'max' })
    .map(live)
    .chain(({ webhooks, periods }) => fc.tuple(anyDelivery(webhooks), fc.constant(periods)))
  fc.assert(
    fc.property(anyLife, ([webhooks, periods]) => {
      expect(windowsOf(cyclesAfter(webhooks))).toEqual(periods)
    }),
    { numRuns: 300 },
  )
})

test('even reports that contradict each other give the same cycles in any order, and windows that never overlap', () => {
  const anyDay = fc.integer({ min: 1, max: 9 }).map((day) => `01-0${day}`)
  const anySource = fc
    .tuple(
      fc.constantFrom('sub_1', 'sub_2', 'sub_3'),
      anyDay,
      anyDay,
      fc.option(anyDay, { freq: 2 }),
      fc.option(anyDay),
    )
    .map(([id, start, end, ended, reported]) => {
      const subscription = subscriptionOf([itemOf(start, end)], { id, ended_at: ended && seconds(ended) })
      return reported ? eventOf(reported, subscription) : subscription
    })
  const anyPair = fc.array(anySource).chain((sources) => fc.tuple(fc.constant(sources), anyDelivery(sources)))
  fc.assert(
    fc.property(anyPair, ([sources, delivered]) => {
      expect(cyclesAfter(delivered)).toEqual(cyclesAfter(sources))
      const windows = windowsOf(cyclesAfter(delivered))
      expect(windows.filter(({ start, end }, at) => start >= end || start < windows[at - 1]?.end)).toEqual([])
    }),
    { numRuns: 500 },
  )
})
