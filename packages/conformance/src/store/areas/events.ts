import type { Store } from '@meterstone/core'
import { days, record, tally, used } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import { event, FEBRUARY, JANUARY, MARCH, MID_JANUARY, newCounter, RACERS, race } from '../sample.js'

const RECORDED = { status: 'recorded' }

function exists(quantity: string): unknown {
  const period = { start: JANUARY, end: FEBRUARY, source: 'calendar' }
  return { status: 'exists', event: { quantity, at: MID_JANUARY, period, corrects: null } }
}

/** An event is identified by tenant, feature and id. A repeat changes nothing, and is told what was stored. */
export async function events(store: Store): Promise<void> {
  const counter = newCounter()
  const first = event(counter, 'a', '5', { properties: '{"model":"small","tags":[1,null]}' })
  expectAnswer(await record(store, first), [RECORDED], 'A new event is recorded')
  expectAnswer(await record(store, first), [exists('5')], 'A repeat is answered with the stored event')

  const february = { ...counter, periodStart: FEBRUARY }
  const retried = event(february, 'a', '6', { periodEnd: MARCH, at: FEBRUARY, periodSource: 'other' })
  expectAnswer(await record(store, retried), [exists('5')], 'A repeat in a later period is told the original one')
  expectAnswer(await used(store, february), '0', 'A repeat in a later period counts nothing there')

  expectAnswer(
    await record(store, event(counter, 'b', '10'), first, event(counter, 'b', '99'), event(counter, 'zero', '0')),
    [RECORDED, exists('5'), exists('10'), RECORDED],
    'Results come in the order of the events, and of repeats within a call the first is the new one',
  )
  expectAnswer(await record(store, event(counter, 'zero', '1')), [exists('0')], 'An event of zero takes its id')
  expectAnswer(await used(store, counter), '15', 'Each event counts once')
  expectAnswer(await days(store, counter), { '2026-01-15': '15' }, 'Each event counts once in its day')

  expectAnswer(
    await record(store, event(newCounter(), 'a', '1'), event({ ...counter, feature: 'calls' }, 'a', '1')),
    [RECORDED, RECORDED],
    'Another tenant or feature may use the same id',
  )
}

/** Of calls that bring the same event at the same moment, exactly one records it. */
export async function concurrentEvents(store: Store): Promise<void> {
  const counter = newCounter()
  const copies = (await race(() => record(store, event(counter, 'a', '5')))).flat()
  expectAnswer(tally(copies), { recorded: 1, exists: RACERS - 1 }, 'One of the copies that race is recorded')
  for (const copy of copies.filter(({ status }) => status === 'exists')) {
    expectAnswer(copy, exists('5'), 'A copy that loses the race is answered with the stored event')
  }
  expectAnswer(await used(store, counter), '5', 'Copies that race count once')

  const counters = [newCounter(), newCounter(), newCounter()]
  const shared = counters.flatMap((each) => [event(each, 'x', '100'), event(each, 'y', '100')])
  const results = await race((index) => {
    const batch = [...shared, ...counters.map((each) => event(each, `own ${index}`, '1'))]
    return record(store, ...(index % 2 === 0 ? batch : batch.reverse()))
  })
  expectAnswer(
    tally(results.flat()),
    { recorded: shared.length + RACERS * counters.length, exists: shared.length * (RACERS - 1) },
    'Calls that overlap, in opposite orders, record each event once',
  )
  for (const each of counters) {
    expectAnswer(await used(store, each), String(200 + RACERS), 'Calls that overlap count each event once')
  }
}
