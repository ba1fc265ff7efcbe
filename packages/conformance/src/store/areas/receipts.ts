import type { Store } from '@meterstone/core'
import { applyHolds, seqs, totals, used } from '../calls.js'
import { expectAnswer } from '../expect-answer.js'
import { increment, newCounter, newReceipt, RACERS, race, reservation } from '../sample.js'

/** A write that is repeated, even while the first try is still running, counts once. */
export async function receipts(store: Store): Promise<void> {
  const counter = newCounter()
  const { writer } = newReceipt()
  const flush = (seq: number, quantity: string) => store.flush({ writer, seq }, [increment(counter, quantity)])
  expectAnswer(await totals(store, counter), { used: '0', held: '0' }, 'An unknown counter is all zeros')

  await flush(1, '5')
  expectAnswer(await used(store, counter), '5', 'A flush is counted')
  await flush(1, '5')
  expectAnswer(await used(store, counter), '5', 'A repeated flush adds nothing')
  await flush(2, '20')
  await flush(1, '5')
  expectAnswer(await used(store, counter), '25', 'The next flush is counted, and a straggler from before it is not')
  await race(() => flush(3, '100'))
  expectAnswer(await used(store, counter), '125', 'Copies of one flush that race count once')

  const other = newReceipt()
  await store.flush(other, [increment(counter, '1000')])
  expectAnswer(await used(store, counter), '1125', 'Each writer has its own numbers')
  expectAnswer(
    await seqs(store, other.writer, newReceipt().writer, writer),
    [1, 0, 3],
    "A read reports each writer's highest number, in the order asked",
  )
}

/** Writers that meet on the same counters, in any order, neither lose usage nor deadlock. */
export async function concurrentFlushes(store: Store): Promise<void> {
  const counters = Array.from({ length: 20 }, newCounter)
  const increments = counters.map((counter) => increment(counter, '1'))
  await race((index) => store.flush(newReceipt(), index % 2 === 0 ? increments : increments.toReversed()))
  for (const counter of counters) {
    expectAnswer(await used(store, counter), String(RACERS), 'Flushes that race all count')
  }
}

/** A total and the writer's number beside it come from one moment, which is how a meter counts its own usage once. */
export async function snapshots(store: Store): Promise<void> {
  const counter = newCounter()
  const { tenantKey, feature } = counter
  const { writer } = newReceipt()
  const writers = [writer]
  // Each flush adds 1, so the total always equals the writer's number.
  for (let seq = 1; seq <= RACERS; seq++) {
    const flush = () => store.flush({ writer, seq }, [increment(counter, '1')])
    const early = seq % 2 === 0 ? flush() : undefined
    const [read, history, holds] = await Promise.all([
      store.readCounters({ counters: [counter], writers, exceptHolds: [] }),
      store.readHistory({ tenantKey, feature, from: '2026-01-01', to: '2026-02-01', where: {}, groupBy: [], writers }),
      applyHolds(store, { reservations: [reservation(counter, '1', '0')], flushWriter: writer }),
      early ?? flush(),
    ])
    const rule = "reports the number of the writer's last flush that its total includes"
    expectAnswer(read.seqs, [Number(read.counters[0]?.used)], `readCounters ${rule}`)
    expectAnswer(history.seqs, [Number(history.days[0]?.used ?? 0)], `readHistory ${rule}`)
    expectAnswer(holds.flushedSeq, Number(holds.decisions[0]?.used), `applyHolds ${rule}`)
  }
}

/** Forgetting a writer drops its number, and nothing else. */
export async function forget(store: Store): Promise<void> {
  const counter = newCounter()
  const [gone, alive] = [newReceipt(), newReceipt()]
  await store.flush(gone, [increment(counter, '1')])
  await store.flush(alive, [increment(counter, '2')])
  await store.forget([gone.writer, newReceipt().writer])
  expectAnswer(await seqs(store, gone.writer, alive.writer), [0, 1], 'Only the named writers are forgotten')
  await store.flush(alive, [increment(counter, '2')])
  expectAnswer(await used(store, counter), '3', "A forgotten writer's usage stays, and others' repeats add nothing")
}
