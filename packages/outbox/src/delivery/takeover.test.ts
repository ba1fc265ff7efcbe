import { travel } from '@meterstone/core/testing'
import { accepted, rejected, retry } from '@meterstone/exporter-kit'
import { databaseOf, sql } from '@meterstone/postgres/internal'
import { describe, expect, it, vi } from 'vitest'
import { eventually, onlyItem, useWorlds, type World } from '../world.fixture.js'

const inWorld = useWorlds()

/** Sends 7, and then shows no life: its timer never fires, and the answer waits for `wake()`. */
async function freezeAfterSending({ record }: World, { another, provider }: ReturnType<World['billing']>) {
  const call = provider.holdNextCall()
  await record('acme', 7)
  vi.useFakeTimers({ toFake: ['setInterval'] })
  const drained = another().drain()
  await call.called
  vi.useRealTimers()
  return {
    wake() {
      call.release()
      return drained
    },
  }
}

describe('takeover', () => {
  it(
    'crash after sending: drain() sends the same bytes after ten minutes, and the provider has 7',
    inWorld(async (world) => {
      const billing = world.billing()
      const { outbox, provider } = billing
      const frozen = await freezeAfterSending(world, billing)
      travel({ seconds: 599 })
      await outbox.drain()
      expect(provider.calls).toHaveLength(1)
      travel({ seconds: 1 })
      await outbox.drain()
      expect(provider.sent()[1]).toMatchObject({ body: provider.sent()[0]?.body, attempts: 1 })
      await frozen.wake()

      expect(provider.total()).toBe(7)
      expect(await onlyItem(outbox)).toMatchObject({ state: 'accepted', history: [{ kind: 'takeover' }] })
      expect((await outbox.status()).destinations.billing).toMatchObject({ accepted: 1 })
      expect(await world.rowsIn('claims')).toBe(0)
    }),
  )

  it(
    'parks a dead worker’s item whose horizon has passed',
    inWorld(async (world) => {
      const billing = world.billing({}, { idempotencyHorizonSeconds: 3600 })
      const frozen = await freezeAfterSending(world, billing)
      travel({ hours: 1 })
      await billing.outbox.drain()
      await frozen.wake()
      expect(billing.provider.calls).toHaveLength(1)
      expect(await onlyItem(billing.outbox)).toMatchObject({ state: 'unconfirmed', reason: 'horizon_passed' })
    }),
  )

  it.each([rejected('stale'), retry(1), accepted('stale')])(
    'fences off a woken worker’s %j while a newer claim is in flight',
    (stale) =>
      inWorld(async (world) => {
        const billing = world.billing()
        const { outbox, provider } = billing
        provider.answer = ({ attempts }) => (attempts === 0 ? stale : accepted('newer'))
        const frozen = await freezeAfterSending(world, billing)
        travel({ minutes: 10 })
        const call = provider.holdNextCall()
        const drained = outbox.drain()
        await call.called
        await frozen.wake()
        expect(await onlyItem(outbox)).toMatchObject({ state: 'sending', attempts: 2 })
        call.release()
        await drained
        expect(await onlyItem(outbox)).toMatchObject({ state: 'accepted', ref: 'newer' })
      })(),
  )

  it(
    'happens under start() by watching the beat, whatever the database’s clock shows',
    inWorld(
      async (world) => {
        const billing = world.billing({}, {}, { takeoverSeconds: 0.2, retry: { firstSeconds: 0.01 } })
        const frozen = await freezeAfterSending(world, billing)
        const { query, schema } = databaseOf(world.store)
        await query(sql`update ${schema}.claims set beat_at = beat_at + interval '1 day'`)
        billing.outbox.start()
        await eventually(async () =>
          expect(await onlyItem(billing.outbox)).toMatchObject({ state: 'accepted', attempts: 2 }),
        )
        await frozen.wake()
        expect(world.events).toContainEqual({
          type: 'takeover',
          destination: 'billing',
          owner: expect.any(String),
          items: 1,
        })
      },
      { frozen: false },
    ),
  )

  it(
    'leaves a slow worker alone while it shows life',
    inWorld(async ({ billing, record, store }) => {
      const { outbox, provider, another } = billing({}, {}, { takeoverSeconds: 0.5 })
      const { query, schema } = databaseOf(store)
      const beat = async () => (await query<{ beat: number }>(sql`select beat::integer from ${schema}.claims`))[0]?.beat
      const call = provider.holdNextCall()
      await record('acme', 7)
      const drained = outbox.drain()
      await call.called
      another().start()
      for (let step = 0; step < 8; step++) {
        const before = (await beat()) as number
        await eventually(async () => expect(await beat()).toBeGreaterThan(before))
        travel({ seconds: 0.2 })
      }
      call.release()
      await drained
      expect(await onlyItem(outbox)).toMatchObject({ state: 'accepted', attempts: 1, history: [] })
    }),
  )
})
