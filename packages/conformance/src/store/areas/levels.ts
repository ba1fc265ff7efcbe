import type { Store } from '@meterstone/core'
import { days, record, used } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import { eventOf, FEBRUARY, newAggregated, newReceipt, RACERS, race } from '../sample.js'

/** Each is a level, its day of January, and its milliseconds past noon. */
const REPORTS: [string, number, number][] = [
  ['9', 10, 0],
  ['10.5', 10, 1],
  ['0', 10, 2],
  ['7', 20, 0],
  ['3', 20, 1],
  ['2', 20, 1],
]
const EXPECTED = {
  max: ['10.5', { '2026-01-10': '10.5', '2026-01-20': '7' }],
  latest: ['3', { '2026-01-20': '3' }],
}

/** A period and a day have their highest or their latest level, however the levels arrive. */
export async function levels(store: Store): Promise<void> {
  for (const aggregation of ['max', 'latest'] as const) {
    for (const reports of [REPORTS, REPORTS.toReversed()]) {
      const [together, singly] = [newAggregated(aggregation), newAggregated(aggregation)]
      await store.flush(
        newReceipt(),
        reports.map((report) => together.write(...report)),
      )
      for (const report of reports) await record(store, eventOf(singly.write(...report)))
      await store.flush(newReceipt(), [singly.write('7', 20)])
      for (const { counter } of [together, singly]) {
        const rule = `Levels give the same ${aggregation} in any order, and of equal instants the highest is the latest`
        expectAnswer([await used(store, counter), await days(store, counter)], EXPECTED[aggregation], rule)
      }
      expectAnswer(await used(store, { ...singly.counter, periodStart: FEBRUARY }), '0', 'Each period starts empty')
    }
  }

  const { counter, write } = newAggregated('latest')
  await store.flush(newReceipt(), [write('5', 10)])
  await store.flush(newReceipt(), [write('0', 12)])
  await store.flush(newReceipt(), [write('8', 11)])
  const [read] = (await store.readCounters({ counters: [counter], writers: [], exceptHolds: [] })).counters
  expectAnswer([read?.used, read?.newestAt], ['0', write('0', 12).at], 'Zero is a level, and is read with its instant')
}

/** Levels that race do not add up, and none is lost. */
export async function concurrentLevels(store: Store): Promise<void> {
  const [peak, latest] = [newAggregated('max'), newAggregated('latest')]
  await race<unknown>((index) => {
    const writes = [peak.write(`${index + 1}`), latest.write(`${100 - index}`, 15, index)]
    if (index % 2 === 0) return record(store, ...writes.map((write) => eventOf(write)))
    return store.flush(newReceipt(), writes.toReversed())
  })
  const found = [await used(store, peak.counter), await used(store, latest.counter)]
  expectAnswer(found, [`${RACERS}`, `${101 - RACERS}`], 'The highest and the latest of levels that race are kept')
}
