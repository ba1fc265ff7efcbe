import { travel } from '@meterstone/core/testing'
import { accepted, type Draft, uncertain, waive } from '@meterstone/exporter-kit'
import { describe, expect, it, vi } from 'vitest'
import { booksOf, createProvider, eventually, onlyItem, statusOf, useWorlds } from '../world.fixture.js'

const inWorld = useWorlds()

const circular: Record<string, unknown> = {}
circular.self = circular
const FAILURES: Record<string, () => unknown> = {
  throws: () => {
    throw new Error('no\0customer')
  },
  'rejects with nothing': () => Promise.reject(),
  hangs: () => new Promise(() => {}),
  'returns null': () => null,
  'returns undefined': () => undefined,
  'returns text': () => '{}',
  'returns an array': () => [{}],
  'returns an error': () => new Error('no customer'),
  'returns a toJSON': () => ({ toJSON: () => ({ identifier: 'mine' }) }),
  'returns a cycle': () => circular,
  'returns a bigint': () => ({ value: 1n }),
  'returns NaN': () => ({ value: Number.NaN }),
  'returns a Map': () => ({ tags: new Map([['a', 1]]) }),
  'forgets an await': () => ({ customer: Promise.resolve('c') }),
  'returns too much': () => ({ text: 'x'.repeat(300_000) }),
}

describe.each(['windows', 'events'] as const)('the payload hook, for %s', (mode) => {
  it(
    'blocks only the tenants for which it fails, until it works',
    inWorld(async ({ billing, record, errors }) => {
      let mended = false
      const payload = (draft: Draft) => (mended ? draft : (FAILURES[draft.tenantKey] ?? (() => draft))()) as object
      const { outbox, provider } = billing({ mode, payload }, {}, { payloadTimeoutMs: 50 })
      const tenants = Object.keys(FAILURES)
      await Promise.all([...tenants, ...tenants, 'good'].map((tenant) => record(tenant, 1)))
      await outbox.drain()
      await outbox.drain()

      expect(provider.sent().map((item) => item.tenantKey)).toEqual(['good'])
      expect(await statusOf(outbox)).toMatchObject({ blocked: tenants.length, accepted: 1, pending: 0 })
      expect(await booksOf(outbox)).toMatchObject({ unstaged: 2 * tenants.length })
      expect((await outbox.destinations())[0]?.blocked).toContainEqual({
        tenantKey: 'hangs',
        reason: 'The payload hook took more than 50 ms',
      })
      expect(errors[0]).toMatchObject({ code: 'staging_blocked' })

      mended = true
      await outbox.drain()
      expect(provider.total()).toBe(2 * tenants.length + 1)
      expect(await statusOf(outbox)).toMatchObject({ blocked: 0 })
    }),
  )

  it(
    'is tried again under start(), after a delay',
    inWorld(async ({ billing, record }) => {
      const payload = vi.fn(async (draft: Draft) => draft).mockRejectedValueOnce(new Error('not yet'))
      const { outbox, provider } = billing({ mode, payload })
      await record('acme', 7)
      outbox.start()
      await eventually(async () => expect(await statusOf(outbox)).toMatchObject({ blocked: 1 }))
      expect(payload).toHaveBeenCalledTimes(1)
      travel({ seconds: 1 })
      await eventually(() => expect(provider.total()).toBe(7))
    }),
  )

  it(
    'discards what it waives',
    inWorld(async ({ billing, record }) => {
      const { outbox, provider } = billing({ mode, payload: () => waive('free plan') })
      await record('acme', 7)
      await outbox.drain()
      expect(provider.calls).toEqual([])
      expect(await onlyItem(outbox)).toMatchObject({ state: 'discarded', reason: 'free plan', quantity: '7' })
      expect(await statusOf(outbox)).toMatchObject({ discarded: 1 })
    }),
  )
})

describe('a hook that hung', () => {
  it.each([
    [0, 0],
    [1, 1],
  ])('after %i s of the same round is asked again %i times', (seconds, calls) =>
    inWorld(async ({ meter, billing, record }) => {
      const payload = vi.fn(async (draft: Draft) => draft).mockReturnValueOnce(new Promise(() => {}))
      const onEvent = () => travel({ seconds })
      const { outbox, provider } = billing({ mode: 'events', payload }, {}, { payloadTimeoutMs: 50, onEvent })
      meter.track('acme', 'tokens')
      await Promise.all([record('acme', 7), meter.flush()])
      await outbox.drain()
      expect(provider.total()).toBe(calls)
    })(),
  )
})

describe('the payload', () => {
  it(
    'is built once, keeps its key order, and keeps its identifier',
    inWorld(async ({ billing, record }) => {
      const payload = vi.fn((draft: Draft) => {
        Object.assign(draft, { identifier: 'mine', quantity: '999' })
        return { zebra: '\0\ud800', identifier: 'mine', a: 1 }
      })
      const { outbox, provider } = billing({ payload })
      await record('acme', 7)
      provider.answer = ({ attempts }) => (attempts === 0 ? uncertain() : accepted())
      await outbox.drain()
      travel({ seconds: 1 })
      await outbox.drain()

      const { identifier, quantity } = await onlyItem(outbox)
      const body = `{"zebra":"\\u0000\\ud800","identifier":"${identifier}","a":1}`
      expect(provider.sent().map((item) => item.body)).toEqual([body, body])
      expect([identifier, quantity]).toEqual([expect.stringMatching(/^ms_/), '7'])
      expect(payload).toHaveBeenCalledTimes(1)
    }),
  )

  it(
    'may come from a method, and be an instance of a class',
    inWorld(async ({ outboxOf, record }) => {
      class Charge {
        customer = 'c_1'
      }
      class Billing {
        exporter = createProvider()
        #charge = new Charge()
        payload() {
          return this.#charge
        }
      }
      const billing = new Billing()
      await record('acme', 7)
      await outboxOf({ billing }).drain()
      expect(billing.exporter.sent()[0]?.payload).toEqual({ customer: 'c_1', identifier: expect.any(String) })
    }),
  )

  it(
    'may use the database',
    inWorld(async ({ meter, billing, record }) => {
      const { outbox, provider } = billing({
        payload: async (draft) => ({ ...draft, total: (await meter.usage('acme', 'tokens')).exact }),
      })
      await record('acme', 7)
      await outbox.drain()
      expect(provider.sent()[0]?.payload.total).toBe('7')
    }),
  )

  it(
    'keeps a secret in the hook’s error out of rows and reports',
    inWorld(async ({ billing, record, errors, events }) => {
      const { outbox } = billing({ payload: () => Promise.reject(new Error('postgres://app:hunter2@db/crm is down')) })
      await record('acme', 7)
      await outbox.drain()
      const seen = JSON.stringify([await outbox.destinations(), events, errors.map(String)])
      expect(seen).toContain('is down')
      expect(seen).not.toContain('hunter2')
    }),
  )
})
