import type { Store } from '@meterstone/core'
import { applyHolds, correct, days, record, reserve, totals, used } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import {
  event,
  FEBRUARY,
  holdEnd,
  increment,
  JANUARY,
  MARCH,
  MID_JANUARY,
  newCounter,
  newReceipt,
  reservation,
} from '../sample.js'

/** A counter is identified by its period's start, to the millisecond. */
export async function periodStarts(store: Store): Promise<void> {
  const counter = newCounter()
  const counters = [0, 1, 500, 999].map((ms) => ({ ...counter, periodStart: JANUARY + ms }))
  for (const [index, each] of counters.entries()) {
    await store.flush(newReceipt(), [increment(each, `${index + 1}0`)])
    await record(store, event(each, `event ${index}`, '1'))
    await reserve(store, reservation(each, `${index + 1}`, null))
  }
  for (const [index, each] of counters.entries()) {
    expectAnswer(
      await totals(store, each),
      { used: `${index + 1}1`, held: `${index + 1}` },
      `The period that starts at ${new Date(each.periodStart).toISOString()} has a counter of its own`,
    )
  }
}

/** A lifetime plan's one period may run from 1970 to the last instant that a `Date` can hold. */
export async function endlessPeriod(store: Store): Promise<void> {
  const period = { start: 0, end: 8.64e15, source: 'calendar' }
  const counter = { ...newCounter(), periodStart: period.start }
  const endless = { periodEnd: period.end }
  await store.flush(newReceipt(), [increment(counter, '1', endless)])
  await record(store, event(counter, 'a', '3', endless))
  await reserve(store, { ...reservation(counter, '4', null), ...endless })
  expectAnswer(
    await correct(store, counter, { id: 'c', of: 'a', quantity: '1' }),
    { status: 'recorded', period },
    'The bounds of a period come back as they were given, however far away',
  )
  expectAnswer(
    await totals(store, counter),
    { used: '3', held: '4' },
    'A period without a real end counts as any other',
  )
}

/** A period whose end moves, as when a trial is extended, keeps its counter. */
export async function movedPeriodEnd(store: Store): Promise<void> {
  const counter = newCounter()
  const extended = { periodEnd: MARCH }
  const nextDay = { at: Date.parse('2026-01-16') }
  await store.flush(newReceipt(), [increment(counter, '1')])
  await store.flush(newReceipt(), [increment(counter, '2', extended), increment(counter, '4', nextDay)])
  await record(store, event(counter, 'a', '8'), event(counter, 'b', '16', extended))
  expectAnswer(await used(store, counter), '31', 'Usage adds up in one counter, whatever the end of its period')

  const holds = [reservation(counter, '9', '40'), { ...reservation(counter, '1', '40'), ...extended }]
  expectAnswer(await reserve(store, ...holds), [true, false], 'A later end does not open a second quota')
}

/** Usage is filed under the UTC day of its instant, over all periods. */
export async function history(store: Store): Promise<void> {
  const counter = newCounter()
  const on = (instant: string, quantity: string) => increment(counter, quantity, { at: Date.parse(instant) })
  await store.flush(newReceipt(), [
    on('2026-01-11T00:00:00.000Z', '2'),
    on('2026-01-10T23:59:59.999Z', '1'),
    on('2026-01-31T23:59:59.999Z', '4'),
  ])
  const flushed = { '2026-01-10': '1', '2026-01-11': '2', '2026-01-31': '4' }
  expectAnswer(await days(store, counter), flushed, 'One flush may hold several UTC days of a counter')
  expectAnswer(await used(store, counter), '7', "A counter is the sum of its period's days")
  expectAnswer(
    await days(store, counter, '2026-01-11', '2026-01-31'),
    { '2026-01-11': '2' },
    'History includes `from` and leaves out `to`',
  )

  await store.flush(newReceipt(), [on('2026-01-10T01:00Z', '10')])
  await record(
    store,
    event(counter, 'late', '20', { at: Date.parse('2026-01-11T12:00Z') }),
    event(counter, 'later', '30', { at: JANUARY }),
  )
  const ends = [on('2026-01-02', '40'), on('2026-01-03', '50')].map((usage) => ({
    ...holdEnd(reservation(counter, '1', null), '0'),
    ...usage,
  }))
  await applyHolds(store, { ends })
  expectAnswer(
    await days(store, counter),
    { ...flushed, '2026-01-01': '30', '2026-01-02': '40', '2026-01-03': '50', '2026-01-10': '11', '2026-01-11': '22' },
    'A late flush, event or hold end counts on its own day',
  )

  await twoPeriodsInOneDay(store)
}

async function twoPeriodsInOneDay(store: Store): Promise<void> {
  const before = newCounter()
  const after = { ...before, periodStart: MID_JANUARY }
  await store.flush(newReceipt(), [
    increment(before, '1', { periodEnd: MID_JANUARY, at: MID_JANUARY - 1 }),
    increment(after, '2'),
    increment(after, '4', { periodEnd: MARCH, at: FEBRUARY }),
  ])
  expectAnswer([await used(store, before), await used(store, after)], ['1', '6'], 'Periods that share a day stay apart')
  expectAnswer(
    await days(store, before),
    { '2026-01-15': '3', '2026-02-01': '4' },
    'A day in which a period ends has the usage of both periods',
  )
}
