import { randomUUID } from 'node:crypto'
import { createMeter, daily, memoryStore, type Store } from '@meterstone/core'
import { travel, withClock } from '@meterstone/core/testing'
import type { TestDb } from '@meterstone/testbed'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { CountingModel, dayIn, HOLD_MS, LIMITS } from './counting-model.fixture.js'
import { postgresStore } from './index.js'
import { onDrivers } from './meter.fixture.js'
import { foldEvents } from './store/fold.js'
import { rollUp } from './store/roll-up.js'

const features = {
  tokens: {
    dimensions: ['model', 'member'],
    limit: LIMITS.default.limit,
    limits: {
      each: { limit: LIMITS.each.limit, per: ['member'] },
      daily: { limit: LIMITS.daily.limit, periodSource: daily() },
    },
  },
  seats: { aggregation: 'max' },
  stored: { aggregation: 'latest', decimals: 1 },
  users: { aggregation: 'unique' },
}

// Around midnight in Kathmandu, and in Paris on each side of its clock change. Lord Howe's, of half an hour, is on 5 April.
const START = new Date('2026-03-30T18:10Z')
const PAST = ['02-28T23:59:59.999', '03-01T00:00', '03-28T22:59', '03-28T23:00', '03-29T21:59', '03-29T22:00'].map(
  (time) => new Date(`2026-${time}Z`),
)
const ZONES = ['UTC', 'Asia/Kathmandu', 'Europe/Paris', 'Australia/Lord_Howe', 'Pacific/Pago_Pago']
const RANGE = { from: '2026-02-27', to: '2026-05-01' }
const CALLS = [
  'track',
  'track',
  'record',
  'record',
  'correctEvent',
  'correctByTime',
  'reserve',
  'commit',
  'travel',
  'flush',
  'fold',
]

// Few choices of each kind, so that repeats, conflicts, ties and exact fits are common.
const id = fc.constantFrom(...'abcdefgh')
const step = fc.record({
  call: fc.constantFrom(...CALLS),
  feature: fc.constantFrom('tokens', ...Object.keys(features)),
  quantity: fc.constantFrom(5, 10, 20),
  level: fc.constantFrom(0, 1, 9, 10),
  member: fc.constantFrom(null, 'ann'),
  model: fc.constantFrom(null, 'large'),
  id,
  of: id,
  occurredAt: fc.option(fc.constantFrom(...PAST), { nil: undefined, freq: 2 }),
  deliver: fc.boolean(),
  transaction: fc.constantFrom('none', 'none', 'commits', 'commits', 'rolls back'),
  hold: fc.integer({ min: -2, max: -1 }),
  ms: fc.constantFrom(1, HOLD_MS - 1, HOLD_MS, 6 * 3_600_000, 2 * 86_400_000),
  timeZone: fc.constantFrom(...ZONES),
})

const byName = (rows, nameOf) =>
  Object.fromEntries(rows.filter(({ used }) => used).map((row) => [nameOf(row), row.used]))
const month = (at: Date) => at.getUTCMonth()

async function play(steps, store: Store, db?: TestDb) {
  const open = () => createMeter({ store, features, flushIntervalMs: 3_600_000, spool: false })
  const [tenant, expected, holds] = [randomUUID(), new CountingModel(), []]
  let meter = open()

  async function compare({ feature, member, model, quantity, occurredAt, timeZone }) {
    const now = meter.clock.now()
    const at = occurredAt ?? now
    const all = await meter.usage(tenant, { at, dimensions: { member } })
    for (const name in features)
      expect(all[name], name).toMatchObject(expected.usage(now, { feature: name, at, member }))
    const days = await meter.history(tenant, feature, { ...RANGE, timeZone })
    expect(byName(days, ({ day }) => day)).toEqual(expected.groups(feature, (entry) => dayIn(timeZone, entry.at)))
    if (feature !== 'tokens') return

    const { refusedBy } = await meter.check(tenant, feature, quantity * 3, { dimensions: { member } })
    expect(refusedBy?.limit).toBe(expected.refusing({ feature, at: now, member, quantity: quantity * 3 }))
    const grouping = { groupBy: ['member'], where: quantity === 5 ? {} : { model } }
    const matches = (entry) => quantity === 5 || entry.model === model
    expect(byName(await meter.breakdown(tenant, feature, { ...grouping, at }), (row) => row.dimensions.member)).toEqual(
      expected.groups(feature, (entry) => month(entry.at) === month(at) && matches(entry) && `${entry.member}`),
    )
    const rows = await meter.history(tenant, feature, { ...RANGE, ...grouping, timeZone })
    expect(byName(rows, (row) => `${row.day} ${row.dimensions.member}`)).toEqual(
      expected.groups(feature, (entry) => matches(entry) && `${dayIn(timeZone, entry.at)} ${entry.member}`),
    )
  }

  async function write(transaction: string, work) {
    let outcome: string
    const run = async (tx?) => {
      outcome = await work(tx).then(
        ({ status }) => status,
        ({ code }) => code,
      )
      if (tx && transaction === 'rolls back') tx.rollback()
    }
    await (transaction === 'none' ? run() : db.transaction(run).catch(() => {}))
    return outcome
  }

  for (const each of steps) {
    const { feature, quantity, level, member, model, id, of, occurredAt, deliver, hold, ms } = each
    const [now, dimensions] = [meter.clock.now(), { member, model }]
    const transaction = db ? each.transaction : 'none'
    const commits = transaction !== 'rolls back'
    const tokens = { feature: 'tokens', at: now, quantity, ...dimensions }
    const other = feature === 'users' ? { value: `${level}` } : { quantity: level }
    const [entry, options] = feature === 'tokens' ? [tokens, { dimensions }] : [{ feature, at: now, ...other }, {}]
    const [given, at] = [entry.value ?? entry.quantity, occurredAt ?? now]
    const calls = {
      track: () => [meter.track(tenant, feature, given, options), expected.track(entry)],
      record: async () => [
        await write(transaction, (tx) =>
          meter.record(tenant, feature, given, { id, occurredAt, deliver, tx, ...options }),
        ),
        expected.record(id, { ...entry, at }, occurredAt !== undefined, commits),
      ],
      correctEvent: async () => [
        await write(transaction, (tx) => meter.correct(tenant, 'tokens', quantity, { id, of, tx })),
        expected.correctEvent(id, of, quantity, commits),
      ],
      correctByTime: async () => [
        await write(transaction, (tx) => meter.correct(tenant, 'tokens', 5, { id, at, dimensions, tx })),
        expected.correctByTime(id, { ...tokens, at, quantity: 5 }, commits),
      ],
      async reserve() {
        const answer = await meter.reserve(tenant, 'tokens', quantity * 2, { dimensions })
        if (answer.allowed) holds.push(answer)
        return [answer.refusedBy?.limit, expected.reserve({ ...tokens, quantity: quantity * 2 })]
      },
      commit: async () => [
        await holds.at(hold)?.commit([{ quantity }, { quantity: level, dimensions: { member } }]),
        expected.commit(hold, [{ quantity }, { quantity: level, member }]),
      ],
      travel: () => [travel({ ms })],
      flush: async () => [await meter.flush()],
      fold: async () => [db && (await foldEvents(store.database))],
    }
    const [actual, wanted] = await calls[each.call]()
    expect(actual).toBe(wanted)
    await compare(each)
  }

  const compareAll = async (timeZone: string) => {
    for (const feature in features) await compare({ ...steps[0], feature, timeZone })
  }
  await meter.close()
  meter = open()
  await compareAll(steps[1].timeZone)
  if (!db) return
  await foldEvents(store.database)
  await compareAll(steps[2].timeZone)
  await withClock(new Date('2026-08-01'), () => rollUp(store.database, Date.parse('2026-07-01')))
  await compareAll('UTC')
}

function agreesWithTheModel(numRuns: number, store: Store, db?: TestDb) {
  const sequences = fc.array(step, { minLength: 40, maxLength: 60, size: 'max' })
  const property = fc.asyncProperty(sequences, (steps) => withClock(START, () => play(steps, store, db)))
  return fc.assert(property, { numRuns })
}

it('the memory store agrees with the model of dimensions, limits, levels and values', () =>
  agreesWithTheModel(10, memoryStore()))

onDrivers(['postgres.js'], (database) => {
  it('agrees with the model of dimensions, limits, levels and values', () =>
    agreesWithTheModel(4, postgresStore(database.db), database.db))
})
