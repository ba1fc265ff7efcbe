import type { Store, TimedCorrection } from '@meterstone/core'
import { correct, correctByTime, days, groups, record, tally, used } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import {
  DAY_MS,
  daily,
  event,
  increment,
  MID_JANUARY,
  newCounter,
  newReceipt,
  ofLimit,
  RACERS,
  race,
  timedCorrection,
} from '../sample.js'

/** A correction by time takes back only usage that has no event, and has exactly its dimensions. */
export async function timedCorrections(store: Store): Promise<void> {
  const [counter, receipt] = [newCounter(), newReceipt()]
  const large = { dimensions: { model: 'large' }, limits: [daily()] }
  const dayBefore = { ...large, at: MID_JANUARY - DAY_MS, limits: [daily(14)] }
  await store.flush(receipt, [
    increment(counter, '10', large),
    increment(counter, '4', dayBefore),
    increment(counter, '1'),
  ])
  await record(store, event(counter, 'event', '100', large))
  const take = async (id: string, quantity: string, changes: Partial<TimedCorrection>): Promise<string> => {
    const result = await correctByTime(store, timedCorrection(counter, id, quantity, changes))
    return result.status === 'exceeds' ? `${result.left} left in ${result.limit ?? 'period'}` : result.status
  }

  expectAnswer(
    await take('a', '15', { ...large, limits: undefined }),
    '14 left in period',
    'Events and other groups are out of reach',
  )
  expectAnswer(await take('a', '2', { dimensions: { model: null } }), '1 left in period', 'Null is a group of its own')
  expectAnswer(await take('a', '5', dayBefore), '4 left in daily', "It takes no more than a limit's period has")
  expectAnswer(
    [await take('a', '3', dayBefore), await take('a', '3', dayBefore)],
    ['recorded', 'exists'],
    'It is made once',
  )
  expectAnswer(
    [
      await groups(store, counter, ['model']),
      await days(store, counter),
      await used(store, ofLimit(counter, daily(14))),
    ],
    [{ large: '111', '(none)': '1' }, { '2026-01-14': '1', '2026-01-15': '111' }, '1'],
    'It comes off its group, its day and its limits',
  )
  expectAnswer(
    (await correct(store, counter, { id: 'b', of: 'a', quantity: '1' })).status,
    'unknown',
    'It cannot be corrected',
  )

  const unflushed = [1, 2].map((seq) => ({ ...receipt, seq, limit: null, quantity: `${seq * 10}` }))
  const answer = await take('c', '99', { dimensions: { model: null }, unflushed })
  expectAnswer(answer, '21 left in period', 'Unflushed usage counts unless its receipt shows that it is stored')

  const other = { ...newReceipt(), limit: 'daily', quantity: '50', hasOtherDimensions: true }
  const withNone = { ...dayBefore, dimensions: { model: null } }
  await record(store, event(counter, 'earlier', '100', withNone))
  expectAnswer(
    await take('d', '1', { ...withNone, unflushed: [other] }),
    '0 left in daily',
    "Events and other groups are out of reach in a limit's period too",
  )

  expectAnswer(
    [await take('e', '12', {}), await take('f', '1', { dimensions: { model: 'large' } })],
    ['recorded', '0 left in period'],
    'What was taken back without naming a dimension cannot be taken back again by naming it',
  )
}

/** Corrections that race take back no more than there is, and repeats that race take it back once. */
export async function concurrentTimedCorrections(store: Store): Promise<void> {
  const [shared, repeated] = [newCounter(), newCounter()]
  await store.flush(newReceipt(), [increment(shared, '10'), increment(repeated, '10')])
  const rivals = await race((index) => correctByTime(store, timedCorrection(shared, `${index}`, '3')))
  expectAnswer(
    [tally(rivals), await used(store, shared)],
    [{ recorded: 3, exceeds: RACERS - 3 }, '1'],
    'Only those that fit are made',
  )
  const repeats = await race(() => correctByTime(store, timedCorrection(repeated, 'a', '10')))
  expectAnswer(
    [tally(repeats), await used(store, repeated)],
    [{ recorded: 1, exists: RACERS - 1 }, '0'],
    'One of the repeats is made',
  )
}
