import { travel } from '@meterstone/core/testing'
import { accepted, retry } from '@meterstone/exporter-kit'
import { describe, expect, it } from 'vitest'
import { booksOf, createProvider, note, onlyItem, statusOf, useWorlds } from '../world.fixture.js'

const inWorld = useWorlds()
const reportOf = (...identifiers: string[]) => ({ destination: 'billing', identifiers, reason: 'unknown customer' })

describe('markRejected', () => {
  it(
    'refused after acceptance: the item is rejected, reconcile shows 10, and only reissue sends it again',
    inWorld(async ({ billing, record }) => {
      const { outbox, provider } = billing()
      await record('acme', 10)
      await outbox.drain()
      const { id, identifier } = await onlyItem(outbox)
      expect(await outbox.markRejected(reportOf(identifier))).toEqual({ rejected: 1, unknown: [] })
      expect(await onlyItem(outbox)).toMatchObject({
        state: 'rejected',
        reason: 'unknown customer',
        history: [{ kind: 'refused' }],
      })
      expect(await booksOf(outbox)).toEqual({ counted: 10, rejected: 10 })
      expect(await statusOf(outbox)).toMatchObject({ accepted: 0, rejected: 1 })

      await expect(outbox.resolve([id], 'resend', note)).rejects.toMatchObject({ code: 'resend_refused' })
      await outbox.resolve([id], 'reissue', note)
      expect(await outbox.markRejected(reportOf(identifier))).toEqual({ rejected: 0, unknown: [] })
      await outbox.drain()
      expect(provider.quantities()).toEqual(['10', '10'])
      expect(await booksOf(outbox)).toEqual({ counted: 10, accepted: 10 })
    }),
  )

  it.each([accepted(), retry(0)])('is not undone by %j in flight', (outcome) =>
    inWorld(async ({ billing, record }) => {
      const { outbox, provider } = billing()
      provider.answer = () => outcome
      const call = provider.holdNextCall()
      await record('acme', 10)
      const drained = outbox.drain()
      await call.called
      await outbox.markRejected(reportOf((await onlyItem(outbox)).identifier))
      call.release()
      await drained
      travel({ hours: 1 })
      await outbox.drain()
      expect(await statusOf(outbox)).toMatchObject({ rejected: 1, accepted: 0, pending: 0 })
      expect(provider.calls).toHaveLength(1)
    })(),
  )

  it(
    'touches no item of another destination or database',
    inWorld(async ({ outboxOf, record }) => {
      const [billing, other] = [createProvider(), createProvider()]
      const outbox = outboxOf({ billing: { exporter: billing }, other: { exporter: other } })
      await record('acme', 10)
      await outbox.drain()
      const unknown = [
        other.sent()[0]?.payload.identifier as string,
        `ms_${'0'.repeat(32)}_${billing.sent()[0]?.id}`,
        '\0',
      ]
      expect(await outbox.markRejected(reportOf(...unknown))).toEqual({ rejected: 0, unknown })
      await expect(outbox.markRejected({ ...reportOf(), destination: 'nope' })).rejects.toMatchObject({
        code: 'unknown_destination',
      })
    }),
  )
})
