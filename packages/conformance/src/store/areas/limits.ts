import type { CounterKey, HoldEnd, LimitCounter, Reservation, Store } from '@meterstone/core'
import { travel, withClock } from '@meterstone/core/testing'
import { applyHolds, correct, groups, record, reserve, totals } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import {
  daily,
  event,
  HOLD_SECONDS,
  holdEnd,
  holdKey,
  increment,
  MID_JANUARY,
  newCounter,
  newReceipt,
  ofLimit,
  perMember,
  race,
  reservation,
} from '../sample.js'

const [ANN, BOB] = [perMember('ann'), perMember('bob')]

function under(counter: CounterKey, quantity: string, ...limits: [LimitCounter, string | null][]): Reservation {
  return { ...reservation(counter, quantity, null), limits: limits.map(([its, limit]) => ({ ...its, limit })) }
}

/** What is used and held, as `used+held`: of the total, and then of each limit. */
function standing(store: Store, counter: CounterKey, limits: LimitCounter[], ending?: string[]): Promise<string[]> {
  const asked = [counter, ...limits.map((limit) => ofLimit(counter, limit))]
  return Promise.all(asked.map((each) => totals(store, each, ending).then(({ used, held }) => `${used}+${held}`)))
}

/** Every write counts toward its limits, and a reservation holds on all of them or on none. */
export async function limits(store: Store): Promise<void> {
  const counter = newCounter()
  await store.flush(newReceipt(), [increment(counter, '1', { limits: [daily(1), ANN] })])
  await record(store, event(counter, 'a', '5', { limits: [daily(), ANN] }))
  await correct(store, counter, { id: 'b', of: 'a', quantity: '3' })
  const all = [daily(1), daily(), ANN, BOB, perMember(null)]
  expectAnswer(
    await standing(store, counter, all),
    ['3+0', '1+0', '2+0', '3+0', '0+0', '0+0'],
    'Each limit has its own counter, even in a period that starts with the total',
  )

  const ask = (quantity: string, member: LimitCounter): Reservation =>
    under(counter, quantity, [daily(), '10'], [member, '5'])
  const last = ask('2', ANN)
  const reservations = [ask('3', ANN), ask('5', BOB), ask('4', perMember(null)), { ...ask('1', ANN), limit: '8' }, last]
  const { decisions } = await applyHolds(store, { reservations })
  expectAnswer(
    decisions.map(({ granted }) => granted),
    [false, true, false, false, true],
    'A reservation must fit under every limit, and a refused one takes from none',
  )
  expectAnswer(
    decisions[4]?.limits,
    [
      { used: '2', held: '5' },
      { used: '3', held: '0' },
    ],
    'A decision tells what it saw of each limit',
  )
  expectAnswer(
    await standing(store, counter, all),
    ['3+7', '1+0', '2+7', '3+2', '0+5', '0+0'],
    'A hold is on all its counters',
  )
  const released = ['3+5', '1+0', '2+5', '3+0', '0+5', '0+0']
  expectAnswer(await standing(store, counter, all, [last.holdId]), released, '`exceptHolds` leaves it out of all')
  await applyHolds(store, { ends: [holdEnd(last, '0')] })
  expectAnswer(await standing(store, counter, all), released, 'An end that names no limit frees all')
}

/** Calls that name the same counters in different orders neither deadlock nor pass a limit. */
export async function concurrentLimits(store: Store): Promise<void> {
  const counters = [newCounter(), newCounter()]
  const granted = await race(async (index) => {
    const inOrder = <Item>(items: Item[], period: number): Item[] => (index % period === 0 ? items.toReversed() : items)
    const member = index % 4 === 0 ? BOB : ANN
    const holds = inOrder(counters, 2).map((counter) =>
      under(
        counter,
        '1',
        ...inOrder<[LimitCounter, string]>(
          [
            [daily(), '13'],
            [member, '7'],
          ],
          3,
        ),
      ),
    )
    const answers = await reserve(store, ...holds)
    const ends = holds
      .filter((_, place) => answers[place])
      .map((hold) => ({ ...holdEnd(hold, '1'), limits: inOrder([member, daily()], 5) }))
    await applyHolds(store, { ends })
    return ends.length
  })
  expectAnswer(
    granted.reduce((sum, count) => sum + count),
    26,
    'Reservations that race get exactly what the limits allow',
  )
  for (const counter of counters) {
    expectAnswer(
      await standing(store, counter, [daily(), ANN, BOB]),
      ['13+0', '13+0', '7+0', '6+0'],
      'Each commit counts once on each counter',
    )
  }
}

/** A hold lapses, and is renewed, on all its counters. */
export async function limitLapses(store: Store): Promise<void> {
  const counter = newCounter()
  const ask = (member: LimitCounter): Reservation => under(counter, '5', [daily(), '10'], [member, '5'])
  const [lapsing, renewed] = [ask(ANN), ask(BOB)]
  const read = (): Promise<string[]> => standing(store, counter, [daily(), ANN, BOB])
  await withClock(new Date(MID_JANUARY), async () => {
    await reserve(store, lapsing, renewed)
    travel({ seconds: HOLD_SECONDS / 2 })
    await applyHolds(store, { renewals: [holdKey(renewed)] })
    travel({ seconds: HOLD_SECONDS / 2 })
    expectAnswer(await read(), ['0+5', '0+5', '0+0', '0+5'], 'Only the renewed hold is left, under each of its limits')
    expectAnswer(await reserve(store, ask(BOB), ask(perMember(null))), [false, true], 'A lapse frees its room')
    const renewal = await applyHolds(store, { renewals: [lapsing, renewed].map(holdKey) })
    expectAnswer(renewal.renewed, [false, true], 'A lapsed hold is not renewed')
    await applyHolds(store, { ends: [{ ...holdEnd(lapsing, '2'), limits: [daily(), ANN] }] })
    expectAnswer(await read(), ['2+10', '2+10', '2+0', '0+5'], 'A late commit counts, and frees nothing a second time')
  })
}

/** Several ends of one hold are all counted, and free it once. */
export async function commitsInParts(store: Store): Promise<void> {
  const counter = newCounter()
  const [hold, other] = [under(counter, '10', [ANN, null]), under(counter, '3', [ANN, null])]
  await reserve(store, hold, other)
  const part = (quantity: string, limit: LimitCounter): HoldEnd => ({
    ...holdEnd(hold, quantity),
    dimensions: limit.dimensions,
    limits: [limit],
  })
  const batch = { receipt: { ...newReceipt(), seq: 2 }, ends: [part('6', ANN), part('1', BOB)] }
  for (const rule of ['Each part counts toward its own limits', 'A repeat of the batch adds nothing']) {
    await applyHolds(store, batch)
    expectAnswer(await standing(store, counter, [ANN, BOB]), ['7+3', '6+3', '1+0'], rule)
  }
  expectAnswer(await groups(store, counter, ['member']), { ann: '6', bob: '1' }, 'Each part has its own dimensions')
}
