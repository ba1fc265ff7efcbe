import type { Outbox } from '@meterstone/outbox'
import type { Scene } from '../scene.js'
import { type Counter, counterOf, sum } from './counter.js'
import type { SeenItem } from './items.js'

const STATES = ['pending', 'sending', 'accepted', 'unconfirmed', 'rejected', 'discarded'] as const

/**
 * Promise 5, once all is settled: each destination's items add up to what was counted, the provider has charged for
 * the accepted ones once, and `reconcile` and `status` say the same as the auditor's ledger.
 */
export async function auditBooks(scene: Scene, outbox: Outbox, totals: Map<Counter, number>): Promise<void> {
  const { world, provider } = scene
  const all = [...scene.items.items.values()]
  for (const { id, identifier, state } of all) {
    const charges = provider.charges.get(identifier) ?? 0
    world.expect(charges === Number(state === 'accepted'), 'charges', `item ${id} is ${state}, and has ${charges}`)
  }

  const status = await outbox.status()
  for (const [destination, { mode, startFrom }] of Object.entries(scene.destinations)) {
    const items = all.filter((item) => item.destination === destination)
    const live = items.filter((item) => !item.reissued)
    const expectSame = (rule: string, what: string, actual: unknown, expected: number): void =>
      world.expect(Number(actual ?? 0) === expected, rule, `${destination}: ${what} is ${actual}, not ${expected}`)

    for (const state of STATES) {
      const count = items.filter((item) => item.state === state).length
      expectSame('status', state, status.destinations[destination]?.[state], count)
    }

    const { counters } = await outbox.reconcile({ destination })
    for (const [counter, used] of totals) {
      const books = counters.find((row) => counterOf(row.tenantKey, row.feature, row.periodStart) === counter)
      const own = live.filter((item) => item.counter === counter)
      const skipped = startFrom === 'now' ? Number(books?.skipped ?? 0) : 0
      const waiting = used - skipped - quantityOf(own)
      const mayWait = waiting < 0 && mode === 'windows' && !provider.description.supports.includes('correction')
      if (!mayWait) expectSame('promise 5', `what is in no item of ${counter}`, waiting, 0)
      expectSame('books', `counted of ${counter}`, books?.counted, used)
      expectSame('books', `unstaged of ${counter}`, books?.unstaged, waiting)
      for (const state of STATES) {
        expectSame(
          'books',
          `${state} of ${counter}`,
          books?.[state],
          quantityOf(own.filter((item) => item.state === state)),
        )
      }
    }

    // An event from before the destination may have been skipped, or been pruned and so gone in a window.
    const storedByMs = items[0]?.stagedAtMs ?? world.scheduler.nowMs
    const mayLackEarlier = startFrom === 'now' || scene.firstPruneAtMs <= storedByMs
    for (const { id, begunAtMs } of mode === 'events' ? scene.usage.entries.flatMap(({ event }) => event ?? []) : []) {
      const count = live.filter(({ draft }) => draft.eventId === id).length
      const isExcused = count === 0 && mayLackEarlier && begunAtMs <= storedByMs
      if (!isExcused) expectSame('promise 5', `the number of items of event ${id}`, count, 1)
    }
  }
}

function quantityOf(items: SeenItem[]): number {
  return sum(items.map(({ draft }) => Number(draft.quantity)))
}
