import type { Store } from '@meterstone/core'
import { days, record, used } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import { eventOf, FEBRUARY, MARCH, newAggregated, newReceipt, RACERS, race } from '../sample.js'

/** A value counts once a period, on the day of its earliest use. */
export async function uniqueValues(store: Store): Promise<void> {
  const { counter, write } = newAggregated('unique')
  await store.flush(newReceipt(), [write('ann', 20), { ...write('ann', 15), quantity: '3' }, write('Ann'), write('1')])
  await record(store, eventOf(write('ann', 25)), eventOf(write('1.0', 25), 'a'))
  expectAnswer(await used(store, counter), '4', 'Values are compared exactly, and each counts once')
  await record(store, eventOf(write('ann', 10)))
  const february = { periodStart: FEBRUARY, periodEnd: MARCH, at: FEBRUARY }
  await store.flush(newReceipt(), [{ ...write('ann'), ...february }])
  expectAnswer(
    await days(store, counter),
    { '2026-01-10': '1', '2026-01-15': '2', '2026-01-25': '1', '2026-02-01': '1' },
    'A late use moves a value to its day, and the next period counts it afresh',
  )

  const [repeat] = await record(store, eventOf(write('bob'), 'a'))
  expectAnswer(repeat?.status === 'exists' && repeat.event.value, '1.0', 'An event keeps its value')
  const asked = { ...counter, values: ['ann', 'bob', 'ANN'] }
  const [read] = (await store.readCounters({ counters: [asked], writers: [], exceptHolds: [] })).counters
  expectAnswer([read?.used, read?.newValues], ['4', 2], 'A read tells how many of the values asked about are new')
}

/** Writers that race with the same values count each once. */
export async function concurrentUniqueValues(store: Store): Promise<void> {
  const { counter, write } = newAggregated('unique')
  await race<unknown>((index) => {
    const writes = ['ann', 'bob', `own ${index}`].map((value, place) => write(value, place < 2 ? 28 - index : 30))
    if (index % 2 === 0) return record(store, ...writes.map((each) => eventOf(each)))
    return store.flush(newReceipt(), writes.toReversed())
  })
  expectAnswer(
    [await used(store, counter), await days(store, counter)],
    [`${RACERS + 2}`, { '2026-01-05': '2', '2026-01-30': `${RACERS}` }],
    'Values that race count once, at their earliest',
  )
}
