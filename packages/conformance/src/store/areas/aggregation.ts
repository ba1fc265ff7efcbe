import { randomUUID } from 'node:crypto'
import type { Store } from '@meterstone/core'
import { applyHolds, correctByTime, record, reserve, seqs, totals, used } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import { eventOf, holdEnd, increment, newCounter, newReceipt, reservation, timedCorrection } from '../sample.js'

/** A feature keeps the aggregation of its first write, for every tenant. A call under another changes nothing. */
export async function changedAggregation(store: Store): Promise<void> {
  const feature = `seats-${randomUUID()}`
  const [first, counter, bystander] = [{ ...newCounter(), feature }, { ...newCounter(), feature }, newCounter()]
  await store.flush(newReceipt(), [increment(first, '1', { aggregation: 'max', value: '5' })])

  const receipt = newReceipt()
  const latest = increment(counter, '1', { aggregation: 'latest', value: '2' })
  const calls = {
    flush: () => store.flush(receipt, [increment(bystander, '1'), increment(counter, '1')]),
    record: () => record(store, eventOf(latest)),
    correction: () => correctByTime(store, timedCorrection(counter, 'a', '1')),
    reservation: () => reserve(store, reservation(bystander, '1', null), reservation(counter, '1', null)),
    commit: () => applyHolds(store, { ends: [holdEnd(reservation(counter, '0', null), '1')] }),
  }
  for (const [name, call] of Object.entries(calls)) {
    const refused = await call().then(
      () => 'no error',
      (error) => error.cause?.option ?? error.message,
    )
    expectAnswer(
      refused,
      `features.${feature}.aggregation`,
      `A ${name} under another aggregation is a ConfigError for that option`,
    )
  }
  expectAnswer(
    [await used(store, counter), await totals(store, bystander), await seqs(store, receipt.writer)],
    ['0', { used: '0', held: '0' }, [0]],
    'A refused call stores nothing, and leaves its receipt free',
  )
  await store.flush(receipt, [increment(bystander, '1'), increment(counter, '0')])
  expectAnswer(await used(store, bystander), '1', 'A quantity of zero has no aggregation')
}
