import type { Store } from '@meterstone/core'
import { correct, correctByTime, days, groups, record, used } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import { daily, event, eventOf, newAggregated, newCounter, ofLimit, timedCorrection } from '../sample.js'

/** An event that was billed elsewhere counts as any other does. */
export async function billedElsewhere(store: Store): Promise<void> {
  const [counter, peak] = [newCounter(), newAggregated('max')]
  const details = { dimensions: { model: 'large' }, limits: [daily()] }
  await record(store, event(counter, 'a', '10', { ...details, billedElsewhere: true }))
  await correct(store, counter, { id: 'b', of: 'a', quantity: '3' })
  const [repeat] = await record(store, event(counter, 'a', '10', details))
  expectAnswer(
    [
      repeat?.status,
      await groups(store, counter, ['model']),
      await days(store, counter),
      await used(store, ofLimit(counter, daily())),
    ],
    ['exists', { large: '7' }, { '2026-01-15': '7' }, '7'],
    'It counts once in its group, its day and its limits, and so does its correction',
  )
  const { status } = await correctByTime(store, timedCorrection(counter, 'c', '1', details))
  expectAnswer(status, 'exceeds', 'It has an event, so a correction by time does not reach it')
  await record(store, { ...eventOf(peak.write('5')), billedElsewhere: true }, eventOf(peak.write('4')))
  expectAnswer(await used(store, peak.counter), '5', 'A level counts too')
}
