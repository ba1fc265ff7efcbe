import { accepted, rejected, uncertain, waive } from '@meterstone/exporter-kit'
import { describe, expect, it } from 'vitest'
import { booksOf, createProvider, note, useWorlds } from '../world.fixture.js'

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

  it(
    'must be a new name',
    inWorld(async ({ outboxOf }) => {
      const outbox = outboxOf({ billing: { exporter: createProvider() }, next: { exporter: createProvider() } })
      await expect(outbox.retire('billing', handOver)).rejects.toMatchObject({ option: 'successor' })
    }),
  )
})
