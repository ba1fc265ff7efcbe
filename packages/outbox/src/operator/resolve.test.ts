import { travel } from '@meterstone/core/testing'
import { accepted, rejected, uncertain } from '@meterstone/exporter-kit'
import { describe, expect, it } from 'vitest'
import { actionsFor } from '../index.js'
import { booksOf, idsOf, itemsOf, note, onlyItem, statusOf, useWorlds, type World } from '../world.fixture.js'

const inWorld = useWorlds()

describe.each(['windows', 'events'] as const)('resolving %s', (mode) => {
  async function unconfirmed({ billing, record }: World) {
    let version = 0
    const { outbox, provider } = billing(
      { mode, payload: (draft) => ({ ...draft, version: ++version }) },
      { idempotencyHorizonSeconds: 3600 },
    )
    provider.answer = () => uncertain()
    await record('acme', 7)
    await outbox.drain()
    travel({ hours: 1 })
    await outbox.drain()
    provider.answer = () => accepted()
    return { outbox, provider, item: await onlyItem(outbox) }
  }

  it.each([
    ['accept', 'accepted'],
    ['discard', 'discarded'],
  ] as const)('%s settles the item unsent, and keeps the note', (action, state) =>
    inWorld(async (world) => {
      const { outbox, provider, item } = await unconfirmed(world)
      expect(await outbox.resolve([item.id, item.id], action, note)).toEqual({ resolved: 1 })
      await outbox.drain()
      expect(provider.calls).toHaveLength(1)
      expect((await onlyItem(outbox)).history).toMatchObject([
        { kind: 'uncertain' },
        { kind: 'parked' },
        { kind: action, detail: note.note },
      ])
      expect(await booksOf(outbox)).toEqual({ counted: 7, [state]: 7 })
      expect(await statusOf(outbox)).toMatchObject({ unconfirmed: 0, [state]: 1 })
    })(),
  )

  it(
    'resend sends the same bytes under a new horizon',
    inWorld(async (world) => {
      const { outbox, provider, item } = await unconfirmed(world)
      await outbox.resolve([item.id], 'resend', note)
      provider.answer = () => uncertain()
      for (const minutes of [600, 30, 30]) {
        travel({ minutes })
        await outbox.drain()
      }
      expect(provider.sent().map(({ body }) => body)).toEqual([item.body, item.body, item.body])
      expect(await onlyItem(outbox)).toMatchObject({ state: 'unconfirmed', attempts: 3 })
    }),
  )

  it(
    'reissue stages the usage anew, once, however many operators ask',
    inWorld(async (world) => {
      const { outbox, provider, item } = await unconfirmed(world)
      const asked = await Promise.allSettled([1, 2, 3].map(() => outbox.resolve([item.id], 'reissue', note)))
      expect(asked.filter(({ status }) => status === 'fulfilled')).toHaveLength(1)
      expect(await booksOf(outbox)).toEqual({ counted: 7, unstaged: 7 })
      await outbox.drain()

      const [old, fresh] = await itemsOf(outbox)
      expect(old).toMatchObject({ state: 'discarded', reissued: true, body: item.body })
      expect(fresh).toMatchObject({
        state: 'accepted',
        subjectKind: item.subjectKind,
        timestamp: item.timestamp,
        payload: { version: 2 },
      })
      expect(fresh?.identifier).not.toBe(item.identifier)
      expect(fresh?.subjectRef).not.toBe(item.subjectRef)
      expect(provider.total()).toBe(7)
      expect(await booksOf(outbox)).toEqual({ counted: 7, accepted: 7 })
    }),
  )
})

describe('resolve', () => {
  it(
    'changes all of the items or none',
    inWorld(async ({ billing, trackTenants }) => {
      const { outbox, provider } = billing()
      provider.answer = ({ tenantKey }) => (tenantKey === 't0000' ? accepted() : rejected('no'))
      await trackTenants(600)
      await outbox.drain()
      const parked = (await outbox.list({ state: 'rejected', limit: 1000 })).items.map(({ id }) => id)
      await expect(outbox.resolve(await idsOf(outbox), 'discard', note)).rejects.toMatchObject({
        code: 'item_not_parked',
      })
      for (const id of ['999999', "1' or true", '9'.repeat(30)]) {
        await expect(outbox.resolve([...parked, id], 'discard', note)).rejects.toMatchObject({ code: 'unknown_item' })
      }
      expect(await outbox.resolve([], 'discard', note)).toEqual({ resolved: 0 })
      expect(await outbox.resolve(parked, 'discard', note)).toEqual({ resolved: 599 })
    }),
  )
})

describe('a late item', () => {
  it(
    'is one accepted after the grace, and counts until an operator accepts it',
    inWorld(async ({ meter, billing, record, events, errors }) => {
      const { outbox } = billing({ graceSeconds: 3600 })
      await record('prompt', 1)
      travel(new Date('2026-02-01T01:00:00Z'))
      await outbox.drain()
      travel({ ms: 1 })
      await meter.record('tardy', 'tokens', 10, { id: 'late', occurredAt: new Date('2026-01-31') })
      await outbox.drain()

      const ids = (await outbox.list({ state: 'late' })).items.map(({ id }) => id)
      expect(await statusOf(outbox)).toMatchObject({ accepted: 2, late: 1 })
      expect(await booksOf(outbox)).toEqual({ counted: 11, accepted: 11, late: 10 })
      expect(events).toContainEqual({ type: 'late', destination: 'billing', id: ids[0], tenantKey: 'tardy' })
      expect(errors).toMatchObject([{ code: 'items_late' }])
      expect((await itemsOf(outbox)).map(actionsFor)).toEqual([[], ['accept']])

      await expect(outbox.resolve(ids, 'reissue', note)).rejects.toMatchObject({ code: 'item_not_parked' })
      await outbox.resolve(ids, 'accept', note)
      expect(await statusOf(outbox)).toMatchObject({ accepted: 2, late: 0 })
    }),
  )
})
