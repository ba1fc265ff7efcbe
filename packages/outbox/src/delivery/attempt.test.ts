import { travel } from '@meterstone/core/testing'
import {
  accepted,
  type DeliveryContext,
  type Item,
  type Outcome,
  rejected,
  retry,
  uncertain,
} from '@meterstone/exporter-kit'
import { describe, expect, it, vi } from 'vitest'
import { eventually, gate, itemsOf, NOW, onlyItem, statusOf, useWorlds } from '../world.fixture.js'

const inWorld = useWorlds()
const DAY = 86_400

describe('an attempt', () => {
  it(
    'is committed before anything is sent, and keeps the reference',
    inWorld(async ({ billing, record, events, errors }) => {
      const { outbox, provider } = billing()
      provider.answer = () => accepted('ch_1')
      const call = provider.holdNextCall()
      await record('acme', 7)
      const drained = outbox.drain()
      await call.called
      expect(await onlyItem(outbox)).toMatchObject({ state: 'sending', attempts: 1, firstAttemptAt: NOW })
      call.release()
      await drained

      expect(provider.sent()).toMatchObject([{ attempts: 0, firstAttemptAt: null }])
      expect(await onlyItem(outbox)).toMatchObject({ state: 'accepted', ref: 'ch_1', settledAt: NOW, history: [] })
      expect(events).toMatchObject([
        { type: 'staged', items: 1 },
        { type: 'delivery', destination: 'billing', accepted: 1 },
      ])
      expect(errors).toEqual([])
    }),
  )

  it(
    'waits for afterSeconds, even beyond retry.maxSeconds',
    inWorld(async ({ billing, record }) => {
      const { outbox, provider } = billing()
      provider.answer = ({ attempts }) => (attempts === 0 ? retry(900, 'slow down') : accepted())
      await record('acme', 7)
      await outbox.drain()
      travel({ seconds: 899.999 })
      await outbox.drain()
      expect(await statusOf(outbox)).toMatchObject({ pending: 1, oldestPendingSeconds: expect.closeTo(900, 1) })
      travel({ ms: 1 })
      await outbox.drain()
      expect(provider.sent()[1]).toMatchObject({ attempts: 1, firstAttemptAt: NOW })
      expect(await onlyItem(outbox)).toMatchObject({
        state: 'accepted',
        history: [{ kind: 'retry', detail: 'slow down', at: NOW }],
      })
    }),
  )

  it(
    'is made once in a drain, even if it is due again at once',
    inWorld(async ({ billing, record }) => {
      const { outbox, provider } = billing({}, {}, { retry: { firstSeconds: 1e-9 } })
      provider.answer = () => retry(0)
      await record('acme', 7)
      await outbox.drain()
      await outbox.drain()
      expect(provider.calls).toHaveLength(2)
    }),
  )

  it.each([retry(null), retry(0), uncertain(), 'junk' as unknown as Outcome])(
    'backs off after %j, and keeps each failure',
    (outcome) =>
      inWorld(async ({ billing, record }) => {
        const { outbox, provider } = billing({}, {}, { retry: { firstSeconds: 10, maxSeconds: 40 } })
        provider.answer = () => outcome
        await record('acme', 7)
        for (const longest of [10, 20, 40, 40]) {
          await outbox.drain()
          const dueAt = (await onlyItem(outbox)).dueAt as Date
          const seconds = (dueAt.getTime() - outbox.clock.now().getTime()) / 1000
          expect(seconds).toBeGreaterThanOrEqual(longest * 0.75)
          expect(seconds).toBeLessThanOrEqual(longest)
          travel({ seconds: longest })
        }
        expect((await onlyItem(outbox)).history).toHaveLength(4)
        expect(new Set(provider.sent().map((item) => item.body)).size).toBe(1)
      })(),
  )

  it(
    'is uncertain if the exporter throws or hangs',
    inWorld(async ({ billing, record }) => {
      const { outbox, provider } = billing({}, {}, { deliveryTimeoutMs: 30 })
      await record('acme', 7)
      for (const before of [() => Promise.reject(new Error('boom')), () => new Promise(() => {})]) {
        provider.before = before
        await outbox.drain()
        travel({ minutes: 1 })
      }
      expect(await onlyItem(outbox)).toMatchObject({
        state: 'pending',
        history: [{ kind: 'uncertain' }, { kind: 'uncertain' }],
      })
    }),
  )

  it(
    'duplicate taken for failure: each item of a batch gets its own outcome',
    inWorld(async ({ billing, record, events, errors }) => {
      const { outbox, provider } = billing()
      const outcomes: Record<string, Outcome> = { a: accepted(), b: accepted('new'), c: rejected('no'), d: retry(5) }
      provider.answer = ({ tenantKey }) => outcomes[tenantKey] as Outcome
      await Promise.all(Object.keys(outcomes).map((tenant) => record(tenant, 1)))
      await outbox.drain()
      const states = Object.fromEntries((await itemsOf(outbox)).map((item) => [item.tenantKey, item.state]))
      expect(states).toEqual({ a: 'accepted', b: 'accepted', c: 'rejected', d: 'pending' })
      expect(events).toContainEqual(expect.objectContaining({ type: 'parked', tenantKey: 'c', reason: 'no' }))
      expect(errors).toMatchObject([{ code: 'items_parked' }])
    }),
  )

  it.each([retry(1), uncertain()])('is unconfirmed if it is rejected after %j', (first) =>
    inWorld(async ({ billing, record }) => {
      const { outbox, provider } = billing()
      provider.answer = ({ attempts }) => (attempts === 0 ? first : rejected('closed'))
      await record('acme', 7)
      for (let drains = 0; drains < 3; drains++) {
        await outbox.drain()
        travel({ hours: 1 })
      }
      expect(await onlyItem(outbox)).toMatchObject({ state: 'unconfirmed', reason: 'closed', attempts: 2 })
    })(),
  )

  it(
    'goes in batches of at most maxBatch, several at a time',
    inWorld(async ({ billing, trackTenants }) => {
      const { outbox, provider } = billing({}, { maxBatch: 3 })
      const held = gate()
      provider.before = () => held.opened
      await trackTenants(40)
      const drained = outbox.drain()
      await eventually(() => expect(provider.calls).toHaveLength(4))
      expect(await statusOf(outbox)).toMatchObject({ sending: 12, pending: 28 })
      held.open()
      await drained
      expect(Math.max(...provider.calls.map((call) => call.length))).toBe(3)
      expect(provider.total()).toBe(40)
    }),
  )
})

describe('the horizon', () => {
  it(
    'runs from the first attempt, and parks the item unsent a margin before it ends',
    inWorld(async ({ billing, record }) => {
      const { outbox, provider } = billing({}, { idempotencyHorizonSeconds: DAY })
      provider.answer = () => uncertain()
      await record('acme', 7)
      for (const minutes of [3 * 1440, 23 * 60, 55, 60]) {
        travel({ minutes })
        await outbox.drain()
      }
      expect(provider.calls).toHaveLength(2)
      expect(await onlyItem(outbox)).toMatchObject({ state: 'unconfirmed', reason: 'horizon_passed', attempts: 2 })
    }),
  )

  it(
    'allows no repeat if it is 0',
    inWorld(async ({ billing, record }) => {
      const { outbox, provider } = billing({}, { idempotencyHorizonSeconds: 0 })
      provider.answer = () => retry(1e300)
      await record('acme', 7)
      await outbox.drain()
      await outbox.drain()
      expect(provider.calls).toHaveLength(1)
      expect(await onlyItem(outbox)).toMatchObject({ state: 'unconfirmed' })
    }),
  )

  it(
    'shortens a repeat’s timeout if it is short',
    inWorld(async ({ billing, record }) => {
      const { outbox, provider } = billing({}, { idempotencyHorizonSeconds: 20 })
      const deliver = vi.spyOn(provider as { deliver(items: Item[], context: DeliveryContext): unknown }, 'deliver')
      provider.answer = () => uncertain()
      await record('acme', 7)
      await outbox.drain()
      travel({ seconds: 2 })
      await outbox.drain()
      expect(deliver.mock.calls.map(([, context]) => context.timeoutMs)).toEqual([30_000, 5000])
    }),
  )
})

describe('the timestamp window', () => {
  const description = { timestampWindow: { pastSeconds: 35 * DAY, futureSeconds: 60 } }

  it(
    'too old to send: an event of 36 days is kept, flagged and not retried',
    inWorld(async ({ meter, billing }) => {
      const { outbox, provider } = billing({ mode: 'events' }, description)
      const occurredAt = new Date(NOW.getTime() - 36 * DAY * 1000)
      await meter.record('acme', 'tokens', 7, { id: 'old', occurredAt })
      await outbox.drain()
      await outbox.drain()
      expect(provider.calls).toEqual([])
      expect(await onlyItem(outbox)).toMatchObject({
        state: 'rejected',
        reason: 'timestamp_too_old',
        timestamp: occurredAt,
      })
    }),
  )

  it(
    'leaves an attempted item that grew too old unconfirmed',
    inWorld(async ({ billing, record }) => {
      const { outbox, provider } = billing({}, description)
      provider.answer = () => retry(null)
      await record('acme', 7)
      await outbox.drain()
      travel({ days: 36 })
      await outbox.drain()
      expect(await onlyItem(outbox)).toMatchObject({ state: 'unconfirmed', reason: 'timestamp_too_old', attempts: 1 })
    }),
  )

  it(
    'lets an item that is too far ahead wait, with no attempt counted',
    inWorld(async ({ meter, billing }) => {
      const { outbox, provider } = billing({}, description)
      await meter.record('acme', 'tokens', 7, { id: 'soon', occurredAt: new Date(NOW.getTime() + 240_000) })
      await outbox.drain()
      expect(await onlyItem(outbox)).toMatchObject({ state: 'pending', attempts: 0, firstAttemptAt: null })
      travel({ minutes: 3 })
      await outbox.drain()
      expect(provider.sent()).toMatchObject([{ attempts: 0, firstAttemptAt: null }])
    }),
  )
})
