import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { createMeter, type Increment, memoryStore, type Receipt, type Store, toAmount, toDecimal } from '../../index.js'
import { faultyStore } from '../meter.fixture.js'
import { Copies } from './copies.js'
import { parseSpoolName } from './folder.js'
import { openWriters } from './owners.js'

const FEATURES = { calls: {}, tokens: { limit: 100 }, gb: { decimals: 3 } }
const DAY_MS = 86_400_000

/** A memory store that can recover, by the rules that the store suite holds a real one to. */
export function durableStore(address: string | undefined = 'db.example:5432/app', createdAtMs = 0): Store {
  const inner = memoryStore()
  const id = crypto.randomUUID()
  const recovered = new Map<string, bigint>()
  const lessRecovered = <Sum extends Increment>({ writer, seq }: Receipt, sums: readonly Sum[]): Sum[] =>
    sums.map((sum, index) => {
      const counted = recovered.get(`${writer} ${seq - sums.length + 1 + index}`) ?? 0n
      return { ...sum, quantity: toDecimal(toAmount(sum.quantity) - counted) }
    })
  // Atomic, as a statement is.
  let last: Promise<unknown> = Promise.resolve()
  const inTurn = <Result>(work: () => Promise<Result>) => {
    last = last.then(work, work)
    return last as Promise<Result>
  }
  return {
    ...inner,
    flush: (receipt, sums) => inTurn(() => inner.flush(receipt, lessRecovered(receipt, sums))),
    applyHolds: (batch) => inTurn(() => inner.applyHolds({ ...batch, ends: lessRecovered(batch.receipt, batch.ends) })),
    recovery: {
      address,
      identify: async () => ({ id, ageMs: Date.now() - createdAtMs }),
      recover: ({ writer, sums, anyAge }) =>
        inTurn(async () => {
          const added: (string | null)[] = []
          for (const sum of sums) {
            const { seqs } = await inner.readCounters({ counters: [], writers: [writer], exceptHolds: [] })
            const more = toAmount(sum.quantity) - (recovered.get(`${writer} ${sum.seq}`) ?? 0n)
            if (sum.seq <= seqs[0] || more <= 0n) added.push('0')
            else if (!anyAge && sum.at < Date.now() - 29 * DAY_MS) added.push(null)
            else {
              await inner.flush({ writer: crypto.randomUUID(), seq: 1 }, [{ ...sum, quantity: toDecimal(more) }])
              recovered.set(`${writer} ${sum.seq}`, toAmount(sum.quantity))
              added.push(toDecimal(more))
            }
          }
          return added
        }),
    },
  }
}

export const endOfTurn = () => new Promise((resolve) => process.nextTick(resolve))

/** A spool folder and a database, on which to start meters that flush only when told. */
export function machine(database = durableStore()) {
  const root = mkdtempSync(join(tmpdir(), 'meterstone-test-'))
  const dir = join(root, 'spool')
  onTestFinished(() => rmSync(root, { recursive: true }))
  const files = () => (readdirSync(root).includes('spool') ? readdirSync(dir) : [])

  function start(options = {}, on = database) {
    const { recovery, ...methods } = on
    const { network, store } = faultyStore(methods)
    const reachable =
      (call) =>
      (...args) =>
        network.isDown ? Promise.reject(new Error('store down')) : call(...args)
    const errors: Error[] = []
    const meter = createMeter({
      store: {
        ...store,
        recovery: { ...recovery, identify: reachable(recovery.identify), recover: reachable(recovery.recover) },
      },
      features: FEATURES,
      flushIntervalMs: 3_600_000,
      spool: { dir },
      onError: (error) => errors.push(error),
      ...options,
    })
    onTestFinished(async () => {
      network.isDown = false
      await meter.close()
    })
    return { meter, network, errors }
  }

  return {
    root,
    dir,
    files,
    start,
    database,
    /** To the next meter, those that have files now look like an earlier process that had this one's id. */
    takeForDead() {
      for (const name of files()) openWriters().delete(parseSpoolName(name)?.writer)
    },
    /** What someone who read each file now would hold. */
    copies: () =>
      files().map((name) => {
        const copies = new Copies('spool')
        for (const line of readFileSync(join(dir, name), 'utf8').split('\n')) copies.read(line)
        return copies
      }),
    async stored(feature = 'calls', on = database) {
      const reader = createMeter({ store: on, features: FEATURES, spool: false, flushOnExit: false })
      return (await reader.usage('acme', feature)).exact
    },
  }
}
