import type { Store } from '@meterstone/core'
import { applyHolds, days, reserve, seqs, totals } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import { holdEnd, holdKey, newCounter, newReceipt, race, reservation } from '../sample.js'

/** The end of a hold removes it and counts the real quantity, before the rest of its batch is looked at. */
export async function holdEnds(store: Store): Promise<void> {
  const counter = newCounter()
  const hold = (quantity: string) => reservation(counter, quantity, '100')
  const [under, over, released, open] = [hold('50'), hold('5'), hold('35'), hold('10')]
  await reserve(store, under, over, released, open)
  expectAnswer(
    await totals(store, counter, [under.holdId, over.holdId, hold('1').holdId]),
    { used: '0', held: '45' },
    'A read leaves out the holds in `exceptHolds`',
  )

  const { renewed, decisions } = await applyHolds(store, {
    ends: [holdEnd(under, '20'), holdEnd(over, '8'), holdEnd(released, '0')],
    renewals: [holdKey(under), holdKey(open)],
    reservations: [hold('62')],
  })
  expectAnswer(renewed, [false, true], 'Hold ends come before renewals')
  expectAnswer(decisions, [{ granted: true, used: '28', held: '10' }], 'Hold ends come before reservations')
  expectAnswer(await totals(store, counter), { used: '28', held: '72' }, 'The real quantity replaces the estimate')
  expectAnswer(await days(store, counter), { '2026-01-15': '28' }, 'A hold end counts in its day')
}

/** A batch that is sent again, or that arrives after a later one, changes nothing. */
export async function repeatedHoldEnds(store: Store): Promise<void> {
  const counter = newCounter()
  const [first, second] = [reservation(counter, '50', null), reservation(counter, '30', null)]
  const receipt = newReceipt()
  await applyHolds(store, { receipt, reservations: [first, second] })
  expectAnswer(await seqs(store, receipt.writer), [1], 'The receipt of a batch without hold ends is kept too')

  const batch = { receipt: { ...receipt, seq: 2 }, ends: [holdEnd(first, '20')] }
  await applyHolds(store, batch)
  const again = await applyHolds(store, {
    ...batch,
    renewals: [holdKey(second)],
    reservations: [reservation(counter, '1', null)],
  })
  expectAnswer(await totals(store, counter), { used: '20', held: '30' }, 'A repeat changes nothing')
  expectAnswer([again.renewed, again.decisions], [[], []], 'A repeat is answered with empty lists')

  await race(() => applyHolds(store, { receipt: { ...receipt, seq: 4 }, ends: [holdEnd(second, '7')] }))
  await applyHolds(store, batch)
  await applyHolds(store, { receipt: { ...receipt, seq: 3 }, reservations: [reservation(counter, '9', null)] })
  expectAnswer(await totals(store, counter), { used: '27', held: '0' }, 'Batches that race, or straggle, count once')
}
