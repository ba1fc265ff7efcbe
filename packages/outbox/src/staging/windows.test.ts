import { travel } from '@meterstone/core/testing'
import { hasServer } from '@meterstone/testbed'
import { describe, expect, it } from 'vitest'
import { booksOf, createProvider, eventually, heldHook, itemsOf, NOW, onlyItem, useWorlds } from '../world.fixture.js'

const inWorld = useWorlds()

describe('windows', () => {
  it(
    'sends what a counter has gained since its last item',
    inWorld(async ({ meter, billing, record }) => {
      const { outbox, provider } = billing()
      meter.track('acme', 'tokens', 3)
      await Promise.all([meter.flush(), record('acme', 4)])
      await outbox.drain()
      await outbox.drain()
      await record('acme', 5)
      await outbox.drain()

      expect(provider.quantities()).toEqual(['7', '5'])
      expect(provider.sent()[0]?.payload).toEqual({
        identifier: expect.stringMatching(/^[\w-]{1,64}$/),
        subjectKind: 'usage_window',
        tenantKey: 'acme',
        feature: 'tokens',
        quantity: '7',
        timestamp: NOW.toISOString(),
        periodStart: '2026-01-01T00:00:00.000Z',
        periodEnd: '2026-02-01T00:00:00.000Z',
      })
      expect(new Set(provider.sent().map((item) => item.subjectRef)).size).toBe(2)
    }),
  )

  it(
    'dated when sent: January’s usage is dated in January, apart from February’s',
    inWorld(async ({ billing, record }) => {
      const { outbox, provider } = billing()
      await record('acme', 1)
      travel(new Date('2026-01-31T23:59:59.999Z'))
      await record('acme', 2)
      travel({ ms: 1 })
      await record('acme', 4)
      travel({ hours: 5 })
      await outbox.drain()
      expect(Object.fromEntries(provider.sent().map(({ payload }) => [payload.timestamp, payload.quantity]))).toEqual({
        '2026-01-31T23:59:59.999Z': '3',
        '2026-02-01T00:00:00.000Z': '4',
      })
    }),
  )

  it(
    'fractions, 32-bit total: quantities are exact',
    inWorld(async ({ meter, billing }) => {
      const { outbox, provider } = billing()
      for (const size of [0.1, 0.2]) meter.track('a', 'gb', size)
      for (const count of [1_500_000_000, 1_500_000_000]) meter.track('b', 'tokens', count)
      meter.track('c', 'tokens', 10n ** 25n + 1n)
      await meter.flush()
      await outbox.drain()
      expect(provider.quantities().sort()).toEqual(['0.3', '10000000000000000000000001', '3000000000'])
    }),
  )

  it(
    'stages neither a hold nor usage that nets to zero',
    inWorld(async ({ meter, billing, record }) => {
      const { outbox } = billing()
      await meter.reserve('holder', 'tokens', 50)
      await record('acme', 5)
      await meter.correct('acme', 'tokens', 5, { id: 'undo', of: 'e1' })
      await outbox.drain()
      expect(await itemsOf(outbox)).toEqual([])
    }),
  )

  it(
    'sends a net loss as a correction',
    inWorld(async ({ meter, billing, record }) => {
      const { outbox, provider } = billing()
      await record('acme', 10)
      await outbox.drain()
      await meter.correct('acme', 'tokens', 4, { id: 'refund', of: 'e1' })
      await outbox.drain()
      expect(provider.sent()[1]).toMatchObject({ subjectKind: 'correction', payload: { quantity: '-4' } })
      expect(await booksOf(outbox)).toEqual({ counted: 6, accepted: 6 })
    }),
  )

  it(
    'sets a loss that the exporter cannot send against the same period only',
    inWorld(async ({ meter, billing, record }) => {
      const { outbox, provider } = billing({}, { supports: ['usage_window'] })
      await record('acme', 10)
      await outbox.drain()
      await meter.correct('acme', 'tokens', 4, { id: 'refund', of: 'e1' })
      travel({ days: 20 })
      await record('acme', 9)
      await outbox.drain()
      expect((await outbox.reconcile({ destination: 'billing' })).counters).toMatchObject([
        { counted: '6', accepted: '10', unstaged: '-4', needsPerson: true },
        { counted: '9', accepted: '9', unstaged: '0', needsPerson: false },
      ])
      await meter.record('acme', 'tokens', 5, { id: 'late', occurredAt: NOW })
      await outbox.drain()
      expect(provider.quantities()).toEqual(['10', '9', '1'])
    }),
  )

  it(
    'makes at most one window every windowSeconds under start()',
    inWorld(async ({ billing, record }) => {
      const { outbox, provider } = billing()
      outbox.start()
      await record('acme', 1)
      await eventually(() => expect(provider.total()).toBe(1))
      await record('acme', 2)
      travel({ seconds: 59 })
      await record('acme', 4)
      await record('witness', 100)
      await eventually(() => expect(provider.total()).toBe(101))
      travel({ seconds: 1 })
      await eventually(() => expect(provider.quantities()).toEqual(['1', '100', '6']))
    }),
  )

  it(
    'keeps usage that arrives, and is collected, while its window is being made',
    inWorld(async ({ billing, outboxOf, record }) => {
      const hook = heldHook()
      const { outbox, provider } = billing({ payload: hook.payload })
      await record('acme', 1)
      const drained = outbox.drain()
      await hook.called
      await record('acme', 2)
      await outboxOf({}).drain()
      hook.release()
      await drained
      await outbox.drain()
      expect(provider.quantities()).toEqual(['1', '2'])
    }),
  )

  it(
    'stages more counters than fit in a batch',
    inWorld(async ({ billing, trackTenants }) => {
      const { outbox, provider } = billing()
      await trackTenants(1201)
      await outbox.drain()
      expect(provider.total()).toBe(1201)
    }),
  )

  it('makes identifiers that differ between databases', async () => {
    const identifiers = new Set<string>()
    const first = inWorld(async ({ billing, record }) => {
      const { outbox } = billing()
      await record('acme', 1)
      await outbox.drain()
      identifiers.add((await onlyItem(outbox)).identifier)
    })
    await first()
    await first()
    expect(identifiers.size).toBe(2)
  })
})

describe.each(['windows', 'events'] as const)('staging %s', (mode) => {
  it(
    'drops the work of a worker that another overtook',
    inWorld(async ({ billing, outboxOf, record }) => {
      const hook = heldHook()
      const { outbox, provider } = billing({ mode, payload: hook.payload })
      await record('acme', 7)
      const overtaken = outbox.drain()
      await hook.called
      await outboxOf({ billing: { exporter: provider, mode } }).drain()
      hook.release()
      await overtaken
      expect(provider.quantities()).toEqual(['7'])
    }),
  )

  it(
    'keeps each destination’s progress apart, so one that hangs delays no other',
    inWorld(async ({ outboxOf, record }) => {
      const [stuck, real] = [createProvider(), createProvider()]
      const outbox = outboxOf({
        stuck: { exporter: stuck, mode },
        real: { exporter: real, mode, features: ['tokens'] },
      })
      const call = stuck.holdNextCall()
      await Promise.all([record('acme', 7), record('acme', 1, 'calls')])
      const drained = outbox.drain()
      await eventually(() => expect(real.total()).toBe(7))
      call.release()
      await drained
      expect([stuck.total(), real.total()]).toEqual([8, 7])
    }),
  )

  it.skipIf(!hasServer)(
    'delivers an event whose transaction commits after later ones',
    inWorld(async ({ db, meter, billing, record }) => {
      const { outbox, provider } = billing({ mode })
      await db.transaction(async (tx) => {
        await meter.record('acme', 'tokens', 1, { id: 'slow', tx })
        await record('acme', 2)
        await outbox.drain()
        expect(provider.total()).toBe(2)
      })
      const rolledBack = db.transaction(async (tx) => {
        await meter.record('acme', 'tokens', 4, { id: 'undone', tx })
        throw new Error('undo')
      })
      await expect(rolledBack).rejects.toThrow('undo')
      await outbox.drain()
      expect(provider.quantities()).toEqual(['2', '1'])
    }),
  )
})
