import { randomUUID } from 'node:crypto'
import { createMeter, type Hold, memoryStore, type Recorded, type Store } from '@meterstone/core'
import { travel, withClock } from '@meterstone/core/testing'
import { DRIVERS, type TestDb } from '@meterstone/testbed'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { postgresStore } from './index.js'
import { onDrivers } from './meter.fixture.js'
import { HOLD_MS, LIMIT, Model } from './model.fixture.js'

const START = new Date('2026-01-31T23:50:00Z')
const PAST = [new Date('2025-12-31T23:59:59.999Z'), new Date('2026-01-30'), START]
const CALLS = ['track', 'record', 'correct', 'reserve', 'commit', 'release', 'renew', 'travel', 'flush'] as const

// Few ids and few quantities, so that repeats, conflicts and exact fits are common.
const id = fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f')
const step = fc.record({
  call: fc.constantFrom(...CALLS),
  quantity: fc.constantFrom(0, 5, 10, 25),
  id,
  of: id,
  occurredAt: fc.constantFrom(undefined, ...PAST),
  inTransaction: fc.boolean(),
  hold: fc.integer({ min: -3, max: -1 }),
  ms: fc.constantFrom(1, HOLD_MS / 2, HOLD_MS - 1, HOLD_MS, 86_400_000),
})
type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never

const outcome = (call: Promise<Recorded>) =>
  call.then(
    ({ status, period }) => `${status} ${period.start.toISOString().slice(0, 7)}`,
    ({ code }) => code,
  )

async function play(steps: Step[], store: Store, db?: TestDb) {
  const meter = createMeter({ store, features: { tokens: { limit: LIMIT } }, flushIntervalMs: 3_600_000 })
  const [tenant, model, holds] = [randomUUID(), new Model(), [] as Hold[]]

  for (const { call, quantity, id, of, occurredAt, inTransaction, hold, ms } of steps) {
    const now = meter.clock.now()
    const write = (work: (tx?: unknown) => Promise<Recorded>) =>
      outcome(db && inTransaction ? db.transaction(work) : work())
    const calls = {
      track: () => [meter.track(tenant, 'tokens', quantity), model.track(now, quantity)],
      record: async () => [
        await write((tx) => meter.record(tenant, 'tokens', quantity, { id, occurredAt, tx })),
        model.record(now, quantity, id, occurredAt),
      ],
      correct: async () => [
        await write((tx) => meter.correct(tenant, 'tokens', quantity, { id, of, tx })),
        model.correct(quantity, id, of),
      ],
      async reserve() {
        const answer = await meter.reserve(tenant, 'tokens', quantity + 25)
        if (answer.allowed) holds.push(answer)
        return [answer.allowed, model.reserve(now, quantity + 25)]
      },
      commit: async () => [await holds.at(hold)?.commit(quantity), model.commit(hold, quantity)],
      release: async () => [await holds.at(hold)?.release(), model.commit(hold, 0)],
      renew: async () => [(await holds.at(hold)?.renew()) ?? false, model.renew(now, hold)],
      travel: () => [travel({ ms })],
      flush: async () => [await meter.flush()],
    }
    const [actual, expected] = await calls[call]()
    expect(actual).toBe(expected)
    const later = meter.clock.now()
    const at = occurredAt ?? later
    expect(await meter.usage(tenant, 'tokens', { at })).toMatchObject(model.usage(later, at))
  }

  await meter.close()
  const days = await createMeter({ store, features: { tokens: {} } }).history(tenant, 'tokens', {
    from: '2025-12-30',
    to: '2026-04-01',
  })
  expect(days.map(({ used }) => used)).toEqual(days.map(({ day }) => model.usedOn(day)))
}

function agreesWithTheModel(numRuns: number, store: Store, db?: TestDb) {
  const sequences = fc.array(step, { minLength: 20, maxLength: 60, size: 'max' })
  return fc.assert(
    fc.asyncProperty(sequences, (steps) => withClock(START, () => play(steps, store, db))),
    { numRuns },
  )
}

it('the memory store agrees with the model on any sequence of calls', () => agreesWithTheModel(100, memoryStore()))

onDrivers(DRIVERS, (database) => {
  it('agrees with the model on any sequence of calls', () =>
    agreesWithTheModel(12, postgresStore(database.db), database.db))
})
