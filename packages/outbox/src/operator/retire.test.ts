import { rejected, retry } from '@meterstone/exporter-kit'
import { describe, expect, it } from 'vitest'
import { booksOf, heldHook, idsOf, itemsOf, note, statusOf, useWorlds } from '../world.fixture.js'

const inWorld = useWorlds()

describe.each(['windows', 'events'] as const)('retiring a destination of %s', (mode) => {
  it(
    'says what it was owed, and sends it nothing more',
    inWorld(async ({ billing, outboxOf, record, errors }) => {
      const { outbox, provider, another } = billing({ mode })
      await record('paid', 1)
      await outbox.drain()
      provider.answer = ({ tenantKey }) => (tenantKey === 'parked' ? rejected('no') : retry(0))
      await Promise.all([record('parked', 10), record('waiting', 100)])
      await outbox.drain()
      await record('paid', 1000, 'calls')

      expect(await outboxOf({}).retire('billing', note)).toEqual({
        items: 2,
        owed: [
          { feature: 'calls', inItems: '0', unstaged: '1000' },
          { feature: 'tokens', inItems: '110', unstaged: '0' },
        ],
      })
      await Promise.all([outbox.drain(), another().drain()])
      expect(provider.sent()).toHaveLength(3)
      expect(errors.at(-1)?.message).toContain('is retired')
      expect(await booksOf(outbox)).toEqual({ counted: 1111, accepted: 1, discarded: 110, unstaged: 1000 })
      expect((await itemsOf(outbox)).at(-1)?.history.at(-1)).toMatchObject({ kind: 'retire', detail: note.note })
      await expect(outbox.retire('billing', note)).rejects.toMatchObject({ code: 'destination_retired' })
      await expect(
        outbox.markRejected({ destination: 'billing', identifiers: [], reason: 'no' }),
      ).rejects.toMatchObject({ code: 'destination_retired' })
    }),
  )

  it(
    'drops staging that is under way',
    inWorld(async ({ billing, record }) => {
      const hook = heldHook()
      const { outbox } = billing({ mode, payload: hook.payload })
      await record('acme', 7)
      const drained = outbox.drain()
      await hook.called
      await outbox.retire('billing', note)
      hook.release()
      await drained
      expect(await itemsOf(outbox)).toEqual([])
    }),
  )

  it(
    'accounts for usage that is reissued at the same moment',
    inWorld(async ({ billing, record }) => {
      const { outbox, provider } = billing({ mode })
      provider.answer = () => rejected('no')
      await record('acme', 7)
      await outbox.drain()
      const ids = await idsOf(outbox)
      const [{ owed }] = await Promise.all([
        outbox.retire('billing', note),
        Promise.allSettled([outbox.resolve(ids, 'reissue', note)]),
      ])
      await outbox.drain()
      expect(Number(owed[0]?.inItems) + Number(owed[0]?.unstaged)).toBe(7)
      expect(await statusOf(outbox)).toMatchObject({ discarded: 1, pending: 0, rejected: 0 })
    }),
  )
})
