import type { Store } from '@meterstone/core'
import { applyHolds, days, reserve, seqs, totals } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import { holdKey, newCounter, newReceipt, race, reservation, settlement } from '../sample.js'

/** A settlement ends its hold and counts the real quantity, before the rest of its batch is looked at. */
export async function settlements(store: Store): Promise<void> {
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
    settlements: [settlement(under, '20'), settlement(over, '8'), settlement(released, '0')],
    renewals: [holdKey(under), holdKey(open)],
    reservations: [hold('62')],
  })
  expectAnswer(renewed, [false, true], 'Settlements come before renewals')
  expectAnswer(decisions, [{ granted: true, used: '28', held: '10' }], 'Settlements come before reservations')
  expectAnswer(await totals(store, counter), { used: '28', held: '72' }, 'The real quantity replaces the estimate')
  expectAnswer(await days(store, counter), { '2026-01-15': '28' }, 'A settlement counts in its day')
}

/** A batch that is sent again, or that arrives after a later one, changes nothing. */
export async function repeatedSettlements(store: Store): Promise<void> {
  const counter = newCounter()
  const [first, second] = [reservation(counter, '50', null), reservation(counter, '30', null)]
  const receipt = newReceipt()
  await applyHolds(store, { receipt, reservations: [first, second] })
  expectAnswer(await seqs(store, receipt.writer), [1], 'The receipt of a batch without settlements is kept too')

  const batch = { receipt: { ...receipt, seq: 2 }, settlements: [settlement(first, '20')] }
  await applyHolds(store, batch)
  const again = await applyHolds(store, {
    ...batch,
    renewals: [holdKey(second)],
    reservations: [reservation(counter, '1', null)],
  })
  expectAnswer(await totals(store, counter), { used: '20', held: '30' }, 'A repeat changes nothing')
  expectAnswer([again.renewed, again.decisions], [[], []], 'A repeat is answered with empty lists')

  await race(() => applyHolds(store, { receipt: { ...receipt, seq: 4 }, settlements: [settlement(second, '7')] }))
  await applyHolds(store, batch)
  await applyHolds(store, { receipt: { ...receipt, seq: 3 }, reservations: [reservation(counter, '9', null)] })
  expectAnswer(await totals(store, counter), { used: '27', held: '0' }, 'Batches that race, or straggle, count once')
}
