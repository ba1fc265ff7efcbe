import type { Store } from '@meterstone/core'
import { dayGroups, record } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import { eventOf, increment, newAggregated, newCounter, newReceipt } from '../sample.js'

/** Two days that begin at +05:45. The clocks go forward in the second, so it has 23 hours. */
const STARTS = ['2026-01-14T18:15Z', '2026-01-15T18:15Z', '2026-01-16T17:15Z'].map(Date.parse) as [
  number,
  number,
  number,
]
const ZONE = { from: '2026-01-15', to: '2026-01-17', dayStarts: STARTS }
/** The last instant before each start, and the start itself. */
const EDGES = STARTS.flatMap((start) => [start - 1, start])

/** With `dayStarts`, usage is in the day that holds its instant, to the millisecond. */
export async function zoneDays(store: Store): Promise<void> {
  const [counter, peak, latest] = [newCounter(), newAggregated('max'), newAggregated('latest')]
  for (const [index, at] of EDGES.entries()) {
    const sum = increment(counter, `${10 ** index}`, { at, dimensions: { model: index % 2 ? 'large' : null } })
    const writes = [sum, ...[peak, latest].map(({ write }) => ({ ...write(`${9 - index}`), at }))]
    await (index % 3 ? store.flush(newReceipt(), writes) : record(store, ...writes.map((write) => eventOf(write))))
  }
  const both = (first: string, second: string): object => ({ '2026-01-15': first, '2026-01-16': second })
  expectAnswer(await dayGroups(store, counter, ZONE), both('110', '11000'), 'Days begin at `dayStarts`')
  const large = await dayGroups(store, counter, { ...ZONE, where: { model: 'large' } })
  expectAnswer(large, both('10', '1000'), 'So do the days of a group')
  expectAnswer(await dayGroups(store, peak.counter, ZONE), both('8', '6'), "A peak is the highest in the zone's day")
  expectAnswer(
    await dayGroups(store, latest.counter, ZONE),
    both('7', '5'),
    "A latest level is the last in the zone's day",
  )
}
