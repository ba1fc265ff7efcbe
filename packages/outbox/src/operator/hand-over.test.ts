import { accepted, rejected, uncertain, waive } from '@meterstone/exporter-kit'
import { sql } from '@meterstone/postgres/internal'
import { hasServer } from '@meterstone/testbed'
import { describe, expect, it } from 'vitest'
import { booksOf, createProvider, eventually, gate, note, useWorlds } from '../world.fixture.js'

const inWorld = useWorlds()
const MODES = ['windows', 'events'] as const
const handOver = { ...note, successor: 'next' }

describe('a successor', () => {
  it.each(MODES.flatMap((from) => MODES.map((to) => [from, to])))(
    'gets exactly what was never got, from %s to %s',
    (from, to) =>
      inWorld(async ({ billing, outboxOf, record, meter }) => {
        const payload = (draft) => (draft.tenantKey === 'free' ? waive('free') : draft)
        const { outbox, provider } = billing({ mode: from, payload })
        provider.answer = ({ tenantKey }) => (tenantKey === 'refused' ? rejected('no') : accepted())
        await Promise.all([record('acme', 1), record('refused', 20), record('free', 300)])
        await outbox.drain()
        await record('acme', 4000)
        await outbox.retire('billing', handOver)
        await outbox.prune({ before: '2026-02-01' })
        meter.track('acme', 'tokens', 50_000)
        await Promise.all([meter.flush(), record('newcomer', 600_000)])

        const next = createProvider()
        const successor = outboxOf({ next: { exporter: next, mode: to } })
        await successor.drain()
        await record('acme', 7_000_000)
        await successor.drain()
        expect([provider.total(), next.total()]).toEqual([1, 7_654_020])
        expect(await booksOf(successor, 'next')).toEqual({ counted: 7_654_321, skipped: 301, accepted: 7_654_020 })
      })(),
  )

  it.each([
    ['received', 0],
    ['not_received', 7],
  ] as const)('is refused while items are in doubt, until they are said to be %s', (inDoubt, handedOver) =>
    inWorld(async ({ billing, outboxOf, record }) => {
      const { outbox, provider } = billing()
      provider.answer = () => uncertain()
      await record('acme', 7)
      await outbox.drain()
      await expect(outbox.retire('billing', handOver)).rejects.toMatchObject({ code: 'items_in_doubt' })
      expect(await outbox.destinations()).toMatchObject([{ retired: false }])

      await outbox.retire('billing', { ...handOver, inDoubt })
      const next = createProvider()
      await outboxOf({ next: { exporter: next } }).drain()
      expect(next.total()).toBe(handedOver)
    })(),
  )

  it(
    'leaves out what was skipped before, and needs startFrom only for further features',
    inWorld(async ({ billing, outboxOf, record }) => {
      await Promise.all([record('acme', 1), record('acme', 20, 'calls')])
      const { outbox } = billing({ features: ['tokens'], startFrom: 'now' })
      await outbox.drain()
      await record('acme', 300)
      await outbox.drain()
      await record('acme', 4000)
      await outbox.retire('billing', handOver)

      const next = createProvider()
      await expect(outboxOf({ next: { exporter: next } }).drain()).rejects.toThrow('startFrom is needed')
      await outboxOf({ next: { exporter: next, startFrom: 'beginning' } }).drain()
      expect(next.total()).toBe(4020)
    }),
  )

  it.each(MODES)('in %s mode leaves out what was received of a feature that either did not list at the time', (mode) =>
    inWorld(async ({ billing, outboxOf, record }) => {
      await Promise.all([record('acme', 1), record('acme', 20, 'calls')])
      await billing({ mode }).outbox.drain()
      await Promise.all([record('acme', 300), record('acme', 4000, 'calls')])
      await billing({ mode, features: ['tokens', 'gb'] }).outbox.retire('billing', handOver)

      const next = createProvider()
      await outboxOf({ next: { exporter: next, mode, features: ['gb'] } }).drain()
      await outboxOf({ renamed: { exporter: next, mode, features: ['gb'], renamedFrom: 'next' } }).drain()
      const grown = outboxOf({ renamed: { exporter: next, mode, startFrom: 'beginning' } })
      await grown.drain()
      await record('acme', 50_000, 'calls')
      await grown.drain()
      expect(next.total()).toBe(54_300)
    })(),
  )

  it.skipIf(!hasServer)(
    'gets the rest of a group of events that is being staged in part at that moment',
    inWorld(async ({ store, outboxOf, record, rowsIn }) => {
      const [staged, mayCommit] = [gate(), gate()]
      const { database } = store
      const query = (statement) =>
        database.transaction(async (query) => {
          const rows = await query(statement)
          if (!/insert into \S+items/.test(statement.text)) return rows
          staged.open()
          return mayCommit.opened.then(() => rows)
        })
      // So long that a batch fills before the group ends.
      const payload = (draft) => ({ ...draft, filler: 'x'.repeat(200_000) })
      const billing = { exporter: createProvider(), mode: 'events', payload } as const
      const worker = outboxOf({ billing }, { store: { ...store, database: { ...database, query } } })
      await Promise.all(Array.from({ length: 90 }, () => record('acme', 1)))
      const drained = worker.drain()
      await staged.opened

      const stopped = worker.stop()
      const retired = outboxOf({}).retire('billing', handOver)
      const waiting = sql`select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`
      await eventually(async () => expect(await database.query(waiting)).toHaveLength(1))
      mayCommit.open()
      await Promise.all([drained, stopped, retired])
      await worker.drain()
      expect([await rowsIn('event_groups'), await rowsIn(`items where state <> 'discarded'`)]).toEqual([0, 0])

      const next = createProvider()
      await outboxOf({ next: { exporter: next } }).drain()
      expect([billing.exporter.total(), next.total()]).toEqual([0, 90])
    }),
  )

  it(
    'must be a new name',
    inWorld(async ({ outboxOf }) => {
      const outbox = outboxOf({ billing: { exporter: createProvider() }, next: { exporter: createProvider() } })
      await expect(outbox.retire('billing', handOver)).rejects.toMatchObject({ option: 'successor' })
    }),
  )
})
