import { travel } from '@meterstone/core/testing'
import { accepted, rejected, retry } from '@meterstone/exporter-kit'
import { expect, it } from 'vitest'
import { booksOf, createProvider, eventually, idsOf, itemsOf, note, useWorlds, type World } from '../world.fixture.js'

const inWorld = useWorlds()

/** As logical replication leaves them. */
const restartSequences = ({ db, schema }: World) =>
  db.execute(
    `select setval(oid, 1, false) from pg_class where relkind = 'S' and relnamespace = '${schema}'::regnamespace`,
  )

const WAYS = {
  alone: async ({ meter }: World, id: string) => {
    for (const n of [1, 2, 3]) await meter.record('acme', 'tokens', 1, { id: `${id}${n}` })
  },
  together: ({ meter }: World, id: string) =>
    Promise.all([1, 2, 3].map((n) => meter.record('acme', 'tokens', 1, { id: `${id}${n}` }))),
  'in a transaction': ({ meter, db }: World, id: string) =>
    db.transaction(async (tx) => {
      for (const n of [1, 2, 3]) await meter.record('acme', 'tokens', 1, { id: `${id}${n}`, tx })
    }),
  'as corrections': async ({ meter }: World, id: string) => {
    for (const n of [1, 2, 3]) await meter.correct('acme', 'tokens', 1, { id: `${id}${n}`, of: 'first' })
  },
}

it.each(Object.entries(WAYS))('bills each event once that is recorded %s, though sequences start again', (_, record) =>
  inWorld(async (world) => {
    const { outbox, provider } = world.billing({ mode: 'events' })
    await world.meter.record('acme', 'tokens', 100, { id: 'first' })
    for (const id of ['a', 'b', 'c']) {
      await record(world, id)
      // The second round is still waiting when the third begins.
      if (id !== 'b') await outbox.drain()
      await restartSequences(world)
    }
    const ids = provider.sent().map((item) => item.payload.eventId)
    expect(ids.sort()).toEqual(['a1', 'a2', 'a3', 'b1', 'b2', 'b3', 'c1', 'c2', 'c3', 'first'])
  })(),
)

it(
  'goes on with retries, decisions and new destinations, though sequences start again',
  inWorld(async (world) => {
    const { outbox, provider } = world.billing()
    provider.answer = ({ tenantKey }) => (tenantKey === 'parked' ? rejected('no') : retry())
    await Promise.all([world.record('parked', 1), world.record('waiting', 2)])
    await outbox.drain()
    await restartSequences(world)

    const [parked] = await idsOf(outbox)
    await outbox.resolve([parked], 'resend', note)
    await restartSequences(world)
    provider.answer = () => accepted()
    travel({ minutes: 1 })
    const second = createProvider()
    await world
      .outboxOf({ billing: { exporter: provider }, second: { exporter: second, startFrom: 'beginning' } })
      .drain()

    expect([await booksOf(outbox), second.total()]).toEqual([{ counted: 3, accepted: 3 }, 3])
    expect((await itemsOf(outbox))[0]?.history.map(({ kind }) => kind)).toEqual(['rejected', 'resend'])
  }),
)

it(
  'starts on usage that was queued before the sequences started again',
  inWorld(async (world) => {
    const { outbox, provider } = world.billing()
    await world.record('acme', 1)
    await outbox.drain()
    await world.record('acme', 20)
    await outbox.prune({ before: '2026-01-01' })
    await restartSequences(world)
    travel({ minutes: 2 })
    outbox.start()
    await eventually(() => expect(provider.total()).toBe(21))
    expect(world.errors).toEqual([])
  }),
)
