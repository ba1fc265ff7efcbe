import type { Store } from '@meterstone/core'
import { applyHolds, record, reserve, totals } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import { event, holdEnd, holdKey, increment, newCounter, newReceipt, race, reservation } from '../sample.js'

/** Reservations are decided one by one, in order, and each that fits is granted. */
export async function reservations(store: Store): Promise<void> {
  const [counter, other] = [newCounter(), newCounter()]
  await store.flush(newReceipt(), [increment(counter, '6')])
  await record(store, event(counter, 'a', '4'))

  const { decisions } = await applyHolds(store, {
    reservations: [
      reservation(counter, '60', '100'),
      reservation(counter, '31', '100'),
      reservation(other, '100', '100'),
      reservation(counter, '30', '100'),
      reservation(counter, '1', '100'),
      reservation(counter, '1', '101'),
    ],
  })
  expectAnswer(
    decisions,
    [
      { granted: true, used: '10', held: '0' },
      { granted: false, used: '10', held: '60' },
      { granted: true, used: '0', held: '0' },
      { granted: true, used: '10', held: '60' },
      { granted: false, used: '10', held: '90' },
      { granted: true, used: '10', held: '90' },
    ],
    'Each reservation is decided by its own limit, after those before it, and a refusal does not stop a smaller one',
  )
  expectAnswer(await totals(store, counter), { used: '10', held: '91' }, 'Only granted reservations are held')
  expectAnswer(await reserve(store, reservation(counter, '1', '101')), [false], 'A later call sees the holds')

  const zero = reservation(counter, '0', '101')
  expectAnswer(await reserve(store, zero), [true], 'A hold of zero fits at the limit')
  const { renewed } = await applyHolds(store, { renewals: [holdKey(zero)] })
  expectAnswer(renewed, [false], 'A hold of zero is not kept')

  const fresh = newCounter()
  expectAnswer(
    await reserve(store, ...['0', '-5', null].map((limit) => reservation(fresh, '1', limit))),
    [false, false, true],
    'A limit of zero or less allows nothing, and null allows everything',
  )
  expectAnswer(await totals(store, fresh), { used: '0', held: '1' }, 'A hold without a limit is still held')
}

/** Calls that race get exactly the limit between them, no more and no less. */
export async function concurrentReservations(store: Store): Promise<void> {
  const counters = [newCounter(), newCounter()]
  // The ones alone could fill the limit, so any room left over was wrongly refused.
  const answers = await race(async (index) => {
    const inOrder = index % 2 === 0 ? counters : counters.toReversed()
    const holds = inOrder.flatMap((counter) => ['7', '3', '1', '1'].map((size) => reservation(counter, size, '47')))
    const granted = await reserve(store, ...holds)
    return holds.filter((_, position) => granted[position])
  })
  for (const counter of counters) {
    const mine = answers.flat().filter(({ tenantKey }) => tenantKey === counter.tenantKey)
    const sum = mine.reduce((total, { quantity }) => total + Number(quantity), 0)
    expectAnswer(sum, 47, 'The reservations granted to calls that race add up to the limit')
    expectAnswer(await totals(store, counter), { used: '0', held: '47' }, 'Exactly what was granted is held')
  }

  // A hold end turns held into used in one step, so no room ever shows in between.
  const full = newCounter()
  const holds = await race(async () => {
    const hold = reservation(full, '1', null)
    await reserve(store, hold)
    return hold
  })
  const late = await Promise.all(
    holds.flatMap((hold) => [
      applyHolds(store, { ends: [holdEnd(hold, '1')] }),
      applyHolds(store, { reservations: [reservation(full, '1', String(holds.length))] }),
    ]),
  )
  const granted = late.flatMap(({ decisions }) => decisions).filter((decision) => decision.granted)
  expectAnswer(granted, [], 'A full counter stays full while its holds are ending')
}
