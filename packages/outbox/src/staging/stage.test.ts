import { type Draft, retry, waive } from '@meterstone/exporter-kit'
import { describe, expect, it } from 'vitest'
import { booksOf, eventually, gate, statusOf, useWorlds, type World } from '../world.fixture.js'

const inWorld = useWorlds()

/** Events `e1` to `e<count>`, in commits of 100. */
async function recordMany({ record }: World, count: number) {
  for (let done = 0; done < count; done += 100) await Promise.all(Array.from({ length: 100 }, () => record('acme', 1)))
}

describe('a backlog of events', () => {
  it(
    'goes in full calls once the provider has answered, each item once and on its first attempt',
    inWorld(async (world) => {
      const payload = (draft: Draft) => (draft.eventId === 'e2900' ? waive('free') : draft)
      const { outbox, provider } = world.billing({ mode: 'events', payload }, { maxBatch: 500 })
      provider.answer = (item) => (item.payload.eventId === 'e2950' ? retry(60) : { status: 'accepted' })
      await recordMany(world, 3000)
      await outbox.drain()

      expect(Math.max(...provider.calls.map((call) => call.length))).toBe(500)
      expect(new Set(provider.sent().map((item) => item.id)).size).toBe(2999)
      expect(provider.sent().filter((item) => item.attempts === 0 && item.firstAttemptAt === null)).toHaveLength(2999)
      expect(await booksOf(outbox)).toEqual({ counted: 3000, accepted: 2998, pending: 1, discarded: 1 })
      expect((await outbox.list({ state: 'pending' })).items).toMatchObject([
        { attempts: 1, firstAttemptAt: expect.any(Date) },
      ])
      expect(await world.rowsIn('claims')).toBe(0)
    }),
  )

  it(
    'keeps its order when the hook is slow for one event',
    inWorld(async (world) => {
      const [overtaken, resumed] = [gate(), gate()]
      async function payload(draft: Draft) {
        if (draft.eventId === 'e450') overtaken.open()
        if (draft.eventId === 'e400') await resumed.opened
        return draft
      }
      const { outbox, provider } = world.billing({ mode: 'events', payload }, {}, { concurrency: 1 })
      await recordMany(world, 1000)
      const drained = outbox.drain()
      await overtaken.opened
      expect(await statusOf(outbox)).toMatchObject({ accepted: expect.toSatisfy((count) => count < 400) })
      resumed.open()
      await drained
      const order = provider.sent().map((item) => item.payload.eventId)
      expect(order.toSorted()).toEqual(Array.from({ length: 1000 }, (_, index) => `e${index + 1}`).sort())
      for (const later of ['e450', 'e501']) expect(order.indexOf('e400')).toBeLessThan(order.indexOf(later))
    }),
  )

  it(
    'does not hold back a window that arrives while it is being staged',
    inWorld(async (world) => {
      const [reached, resumed] = [gate(), gate()]
      const staged: string[] = []
      async function payload(draft: Draft) {
        staged.push(draft.subjectKind)
        if (draft.eventId === 'e600') reached.open()
        if (draft.eventId === 'e600') await resumed.opened
        return draft
      }
      const { outbox } = world.billing({ mode: 'events', payload }, {}, { payloadTimeoutMs: 60_000 })
      await recordMany(world, 12_000)
      outbox.start()
      await reached.opened
      await world.trackTenants(1)
      await eventually(async () => expect(await world.rowsIn('progress')).toBe(2))
      resumed.open()
      await eventually(async () => expect(await statusOf(outbox)).toMatchObject({ accepted: 12_001 }))
      expect(staged.at(-1)).toBe('event')
    }),
  )
})
