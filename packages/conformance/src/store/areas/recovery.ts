import type { CounterKey, Recovery, Store, SumCopy } from '@meterstone/core'
import { travel, withClock } from '@meterstone/core/testing'
import { applyHolds, groups, reserve, seqs, totals, used } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import {
  daily,
  holdEnd,
  increment,
  MID_JANUARY,
  newAggregated,
  newCounter,
  newReceipt,
  ofLimit,
  RACERS,
  race,
  reservation,
} from '../sample.js'

function copy(seq: number, counter: CounterKey, quantity: string): SumCopy {
  return { ...increment(counter, quantity), seq }
}

/** A new writer, and the way to recover copies of its sums. */
async function newWriter(recovery: Recovery) {
  const { writer } = newReceipt()
  const { id: database } = await recovery.identify()
  return { writer, recover: (sums: SumCopy[], anyAge = false) => recovery.recover({ database, writer, sums, anyAge }) }
}

/** A sum counts as much as its largest copy, whether its writer or a recoverer brings that, in any order. */
export async function recovery(store: Store): Promise<void> {
  if (!store.recovery) return
  const { writer, recover } = await newWriter(store.recovery)
  const commits = await newWriter(store.recovery)
  await withClock(new Date(MID_JANUARY), async () => {
    const [first, second] = [newCounter(), newCounter()]
    await store.flush({ writer, seq: 1 }, [increment(first, '1')])
    const copies = [copy(3, second, '0.5'), copy(1, first, '1'), copy(4, first, '1000')]
    expectAnswer(await recover(copies), ['0.5', '0', '1000'], 'A copy counts unless the receipt covers it')
    expectAnswer(await recover(copies), ['0', '0', '0'], 'A repeat adds nothing')
    expectAnswer(await recover([copy(3, second, '2')]), ['1.5'], 'A later copy adds what the sum has grown by')
    expectAnswer(await recover([copy(3, second, '1')]), ['0'], 'An earlier copy adds nothing')
    expectAnswer(await seqs(store, writer), [1], 'Recovery leaves the number of the receipt alone')

    await store.flush({ writer, seq: 3 }, [increment(first, '20'), increment(second, '7')])
    await store.flush({ writer, seq: 4 }, [increment(first, '1000')])
    expectAnswer([await used(store, first), await used(store, second)], ['1021', '7'], 'A flush adds only the rest')

    const hold = reservation(newCounter(), '50', null)
    await reserve(store, hold)
    await commits.recover([{ ...holdEnd(hold, '30'), seq: 6 }])
    expectAnswer(await totals(store, hold), { used: '30', held: '0' }, 'A recovered commit ends its hold')
    await applyHolds(store, { receipt: { writer: commits.writer, seq: 6 }, ends: [holdEnd(hold, '30')] })
    expectAnswer(await totals(store, hold), { used: '30', held: '0' }, 'Its writer does not count it again')

    travel({ days: 30 })
    const old = [copy(4, first, '1000'), copy(5, first, '9')]
    expectAnswer(await recover(old), ['0', null], 'A sum whose receipt could have been dropped is too old')
    expectAnswer(await recover(old, true), ['0', '9'], '`anyAge` counts it')
  })
}

/** Recoverers that race each other, and the writer, count each sum once. */
export async function concurrentRecovery(store: Store): Promise<void> {
  if (!store.recovery) return
  const { writer, recover } = await newWriter(store.recovery)
  const [left, sent] = [newCounter(), newCounter()]
  await withClock(new Date(MID_JANUARY), () =>
    race<unknown>((index) =>
      index === RACERS / 2
        ? store.flush({ writer, seq: 1 }, [increment(sent, '100')])
        : recover([copy(1, sent, `${index}`), copy(2, left, `${index + 1}`)]),
    ),
  )
  expectAnswer([await used(store, sent), await used(store, left)], ['100', `${RACERS}`], 'Copies that race count once')
}

/** A copy counts by its dimensions and toward its limits, or as its level or value, and its writer then adds only the rest. */
export async function detailedRecovery(store: Store): Promise<void> {
  if (!store.recovery) return
  const { writer, recover } = await newWriter(store.recovery)
  const [counter, latest, unique] = [newCounter(), newAggregated('latest'), newAggregated('unique')]
  const sum = increment(counter, '5', { dimensions: { model: 'large' }, limits: [daily()] })
  const read = async (): Promise<unknown[]> => [
    await groups(store, counter, ['model']),
    ...(await Promise.all(
      [ofLimit(counter, daily()), latest.counter, unique.counter].map((each) => used(store, each)),
    )),
  ]
  await withClock(new Date(MID_JANUARY), async () => {
    const copies = [sum, latest.write('9'), unique.write('ann')].map((write, index) => ({ ...write, seq: index + 1 }))
    await recover(copies)
    expectAnswer(await read(), [{ large: '5' }, '5', '9', '1'], 'A copy keeps its details')
    await recover(copies)
    // The quantity of a level or a value is the number of its writes.
    const grown = [latest.write('4', 15, 1), unique.write('ann', 15, 1)].map((write) => ({ ...write, quantity: '2' }))
    await store.flush({ writer, seq: 3 }, [{ ...sum, quantity: '8' }, ...grown])
    expectAnswer(await read(), [{ large: '8' }, '8', '4', '1'], 'A repeat adds nothing, and a flush only the rest')
  })
}
