import { describe, expect, it } from 'vitest'
import { booksOf, itemsOf, useWorlds } from '../world.fixture.js'

const inWorld = useWorlds()

describe('events', () => {
  it(
    'sends each event and correction with its own fields',
    inWorld(async ({ meter, billing }) => {
      const { outbox, provider } = billing({ mode: 'events' })
      const occurredAt = new Date('2025-12-31T23:59:59.999Z')
      const event = { id: 'req', occurredAt, properties: { z: 1, a: [null] } }
      await meter.record('acme', 'tokens', 10, event)
      await meter.record('acme', 'tokens', 10, event)
      await meter.correct('acme', 'tokens', 4, { id: 'refund', of: 'req' })
      await outbox.drain()

      const shared = {
        identifier: expect.any(String),
        tenantKey: 'acme',
        feature: 'tokens',
        timestamp: occurredAt.toISOString(),
        periodStart: '2025-12-01T00:00:00.000Z',
        periodEnd: '2026-01-01T00:00:00.000Z',
      }
      expect(provider.sent().map((item) => item.payload)).toEqual([
        { ...shared, subjectKind: 'event', quantity: '10', eventId: 'req', properties: event.properties },
        { ...shared, subjectKind: 'correction', quantity: '-4', eventId: 'refund', corrects: 'req' },
      ])
    }),
  )

  it(
    'sends tracked and committed usage as windows',
    inWorld(async ({ meter, billing, record }) => {
      const { outbox, provider } = billing({ mode: 'events' })
      meter.track('acme', 'tokens', 1)
      await meter.withQuota('acme', 'tokens', 50, async (hold) => hold.setTotal(2))
      await Promise.all([meter.flush(), record('acme', 4)])
      await outbox.drain()
      expect(Object.fromEntries(provider.sent().map((item) => [item.subjectKind, item.payload.quantity]))).toEqual({
        event: '4',
        usage_window: '3',
      })
    }),
  )

  it(
    'parks a correction that the exporter lacks, unsent',
    inWorld(async ({ meter, billing, record }) => {
      const { outbox, provider } = billing({ mode: 'events' }, { supports: ['event'] })
      await record('acme', 10)
      await meter.correct('acme', 'tokens', 4, { id: 'refund', of: 'e1' })
      await outbox.drain()
      expect(provider.quantities()).toEqual(['10'])
      expect((await itemsOf(outbox))[1]).toMatchObject({
        state: 'rejected',
        reason: 'unsupported_kind',
        attempts: 0,
        firstAttemptAt: null,
      })
      expect(await booksOf(outbox)).toEqual({ counted: 6, accepted: 10, rejected: -4 })
    }),
  )

  it(
    'gives subjects that read alike different references',
    inWorld(async ({ meter, billing }) => {
      const { outbox, provider } = billing({ mode: 'events' })
      await meter.record('a/tokens/b', 'tokens', 1, { id: 'c' })
      await meter.record('a', 'tokens', 1, { id: 'b/tokens/c' })
      await meter.record('a', 'tokens', 1, { id: 'b%2Ftokens%2Fc' })
      await outbox.drain()
      expect(new Set(provider.sent().map((item) => item.subjectRef)).size).toBe(3)
    }),
  )

  it(
    'stages more events than fit in a batch, from before and after it was registered',
    inWorld(async ({ billing, record, rowsIn }) => {
      const { outbox, provider } = billing({ mode: 'events' })
      for (const total of [1100, 2200]) {
        await Promise.all(Array.from({ length: 1100 }, (_, n) => record(`t${n % 7}`, 1)))
        await outbox.drain()
        expect([provider.total(), provider.sent().length]).toEqual([total, total])
      }
      expect([await rowsIn('new_events'), await rowsIn('event_groups')]).toEqual([0, 0])
    }),
  )
})
