import { travel } from '@meterstone/core/testing'
import { accepted, type Outcome, rejected, retry, uncertain } from '@meterstone/exporter-kit'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { ACTIONS, actionsFor } from '../index.js'
import { booksOf, itemsOf, note, useWorlds } from '../world.fixture.js'

const inWorld = useWorlds()

describe('reconcile', () => {
  it(
    'covers the periods that overlap the range',
    inWorld(async ({ meter, billing }) => {
      const { outbox } = billing()
      for (const id of ['2025-11-30', '2025-12-01', '2026-01-01'])
        await meter.record('acme', 'tokens', 1, { id, occurredAt: new Date(id) })
      const months = async (range: object) =>
        (await outbox.reconcile({ destination: 'billing', ...range })).counters.map(
          (counter) => counter.periodStart.getUTCMonth() + 1,
        )
      expect(await months({})).toEqual([11, 12, 1])
      expect(await months({ from: '2025-12-01', to: new Date('2026-01-01') })).toEqual([12])
      expect(await months({ from: '2025-11-30T23:59:59Z', to: '2025-12-02' })).toEqual([11, 12])
      expect(await months({ tenantKey: 'other' })).toEqual([])
    }),
  )

  it(
    'sets the provider’s total beside its own, and outlives one that fails',
    inWorld(async ({ billing, record }) => {
      const totals: Record<string, () => Promise<string | null>> = {
        agrees: async () => '7.0',
        differs: async () => '5',
        hangs: () => new Promise(() => {}),
        junk: async () => 'seven',
        silent: async () => null,
        throws: () => Promise.reject(new Error('down')),
      }
      const { outbox, another } = billing({
        providerTotal: ({ tenantKey }) => totals[tenantKey]?.() as Promise<string>,
      })
      await Promise.all(Object.keys(totals).map((tenant) => record(tenant, 7)))
      await outbox.drain()
      expect((await another({ deliveryTimeoutMs: 50 }).reconcile({ destination: 'billing' })).counters).toMatchObject([
        { providerTotal: '7', difference: '0', needsPerson: false },
        { providerTotal: '5', difference: '-2', needsPerson: true },
        { providerError: expect.stringContaining('50 ms'), needsPerson: true },
        { providerError: expect.stringContaining('seven'), needsPerson: true },
        { providerTotal: null, providerError: null, needsPerson: false },
        { providerError: expect.stringContaining('down'), needsPerson: true },
      ])
    }),
  )

  it(
    'reads more counters than fit in a page',
    inWorld(async ({ billing, trackTenants }) => {
      await trackTenants(2001)
      expect(await booksOf(billing().outbox)).toEqual({ counted: 2001, unstaged: 2001 })
    }),
  )

  it(
    'asks for a person where usage is blocked, and not where it only waits',
    inWorld(async ({ billing, record }) => {
      const { outbox } = billing({ payload: () => Promise.reject(new Error('no customer')) })
      await record('blocked', 7)
      await outbox.drain()
      await record('waiting', 7)
      expect((await outbox.reconcile({ destination: 'billing' })).counters).toMatchObject([
        { unstaged: '7', needsPerson: true },
        { unstaged: '7', needsPerson: false },
      ])
    }),
  )

  const steps = fc.array(
    fc.record({
      kind: fc.constantFrom('track', 'record', 'record', 'correct', 'drain', 'drain', 'resolve', 'refuse', 'prune'),
      tenant: fc.constantFrom('a', 'b'),
      quantity: fc.integer({ min: 1, max: 9 }),
      outcome: fc.constantFrom<Outcome>(accepted(), rejected('no'), retry(null), uncertain()),
      action: fc.constantFrom(...ACTIONS),
      days: fc.constantFrom(0, 0, 0.1, 9),
    }),
    { minLength: 20, maxLength: 30 },
  )

  it.each(['windows', 'events'] as const)('balances after any history of %s', (mode) =>
    fc.assert(
      fc.asyncProperty(steps, (history) =>
        inWorld(async ({ meter, billing }) => {
          const { outbox, provider } = billing({ mode }, { idempotencyHorizonSeconds: 86_400 })
          const correctable: [tenant: string, id: string][] = []
          const seen = new Map<string, number>()
          let counted = 0
          const noteItems = async () => {
            const items = await itemsOf(outbox)
            for (const item of items) seen.set(item.id, item.reissued ? 0 : Number(item.quantity))
            return items
          }

          for (const [n, { kind, tenant, quantity, outcome, action, days }] of history.entries()) {
            travel({ days })
            provider.answer = () => outcome
            const items = await noteItems()
            const original = kind === 'correct' && correctable.pop()
            if (original) await meter.correct(original[0], 'tokens', 1, { id: `c${n}`, of: original[1] })
            if (kind === 'track') meter.track(tenant, 'tokens', quantity)
            if (kind === 'record') await meter.record(tenant, 'tokens', quantity, { id: `e${n}` })
            if (kind === 'record') correctable.push([tenant, `e${n}`])
            if (kind === 'drain') await outbox.drain()
            if (kind === 'prune') await outbox.prune({ before: '2030-01-01' })
            if (kind === 'refuse')
              await outbox.markRejected({
                destination: 'billing',
                identifiers: items.slice(-1).map((item) => item.identifier),
                reason: 'no',
              })
            if (kind === 'resolve')
              await outbox.resolve(
                items.filter((item) => actionsFor(item).includes(action)).map(({ id }) => id),
                action,
                note,
              )
            counted += original ? -1 : kind === 'track' || kind === 'record' ? quantity : 0
            await meter.flush()
          }
          await outbox.drain()
          await noteItems()
          expect([...seen.values()].reduce((sum, quantity) => sum + quantity, 0)).toBe(counted)
          const books = await booksOf(outbox)
          expect([books.counted ?? 0, books.unstaged ?? 0]).toEqual([counted, 0])
        })(),
      ),
      { numRuns: 8 },
    ),
  )
})
