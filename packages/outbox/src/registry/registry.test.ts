import { travel } from '@meterstone/core/testing'
import { accepted, type Destination, retry } from '@meterstone/exporter-kit'
import { hasServer } from '@meterstone/testbed'
import { describe, expect, it } from 'vitest'
import { booksOf, createProvider, eventually, note, statusOf, useWorlds, type World } from '../world.fixture.js'

const inWorld = useWorlds()

describe.each(['windows', 'events'] as const)('destinations of %s', (mode) => {
  /** Starts releases of an app that differ in the features of `billing`. */
  function releases({ outboxOf }: World) {
    const provider = createProvider()
    const release = (features: string[] | undefined, startFrom?: Destination['startFrom']) =>
      outboxOf({ billing: { exporter: provider, mode, features, startFrom } })
    return { provider, release }
  }

  it(
    'need no startFrom until an attempt was made',
    inWorld(async ({ outboxOf, record }) => {
      const [first, second] = [
        { exporter: createProvider(), mode },
        { exporter: createProvider(), mode },
      ]
      await outboxOf({ first }).drain()
      await record('acme', 7)
      await outboxOf({ first, second }).drain()
      expect([first.exporter.total(), second.exporter.total()]).toEqual([7, 7])
      await expect(outboxOf({ first, second, third: first }).drain()).rejects.toThrow('destinations.third.startFrom')
    }),
  )

  it(
    'start from the beginning or from now, once',
    inWorld(async ({ meter, outboxOf, record, trackTenants }) => {
      const [first, all, recent] = [createProvider(), createProvider(), createProvider()]
      await record('acme', 10)
      await outboxOf({ first: { exporter: first, mode } }).drain()
      await Promise.all([record('acme', 20), trackTenants(1)])
      const grown = () =>
        outboxOf({
          first: { exporter: first, mode },
          all: { exporter: all, mode, startFrom: 'beginning' },
          recent: { exporter: recent, mode, startFrom: 'now' },
        })
      await Promise.all([grown().drain(), grown().drain()])
      await Promise.all([record('acme', 100), trackTenants(1)])
      await meter.record('acme', 'tokens', 1000, { id: 'late', occurredAt: new Date('2025-12-01') })
      await grown().drain()
      expect([first.total(), all.total(), recent.total()]).toEqual([1132, 1132, 1101])
      expect(await booksOf(grown(), 'recent')).toEqual({ counted: 1132, skipped: 31, accepted: 1101 })
    }),
  )

  it.skipIf(!hasServer)(
    'lose and double nothing when added among writers and open transactions',
    inWorld(async ({ db, meter, outboxOf, record, trackTenants }) => {
      const first = { exporter: createProvider(), mode }
      const added = Array.from(
        { length: 6 },
        (_, n) => ({ exporter: createProvider(), mode, startFrom: n % 2 ? 'now' : 'beginning' }) as const,
      )
      const release = (count: number) => outboxOf({ first, ...Object.fromEntries(added.slice(0, count).entries()) })
      const old = release(0)
      await old.drain()
      let total = 1_000_000
      let writing = true
      const repeat = async (work: (n: number) => Promise<unknown>, gain: number) => {
        for (let n = 0; writing; n++) {
          await work(n)
          total += gain
        }
      }
      await db.transaction(async (tx) => {
        await meter.record('t0000', 'tokens', 1_000_000, { id: 'open', tx })
        const busy = Promise.all([
          repeat(() => record('t0000', 1), 1),
          repeat(() => trackTenants(2), 2),
          repeat((n) => db.transaction((tx) => meter.record('t0001', 'tokens', 1, { id: `tx${n}`, tx })), 1),
          repeat(() => old.drain(), 0),
        ])
        for (let count = 1; count <= added.length; count++) await release(count).drain()
        writing = false
        await busy
      })
      const outbox = release(added.length)
      await outbox.drain()

      expect(first.exporter.total()).toBe(total)
      for (const [name, { exporter, startFrom }] of added.entries()) {
        const { skipped = 0, ...books } = await booksOf(outbox, String(name))
        expect(books).toEqual({ counted: total, accepted: total - skipped })
        expect(exporter.total()).toBe(total - skipped)
        expect(skipped).toBeLessThan(startFrom === 'now' ? 1_000_000 : 1)
      }
    }),
  )

  it.each([
    ['beginning', 111],
    ['now', 101],
  ] as const)('take an added feature from %s', (startFrom, total) =>
    inWorld(async (world) => {
      const { provider, release } = releases(world)
      await Promise.all([world.record('acme', 1), world.record('acme', 10, 'calls')])
      await release(['tokens']).drain()
      for (const features of [['tokens', 'calls'], undefined])
        await expect(release(features).drain()).rejects.toThrow('destinations.billing.startFrom')
      await release(['tokens', 'calls'], startFrom).drain()
      await world.record('acme', 100, 'calls')
      await release(['calls', 'tokens']).drain()
      expect(provider.total()).toBe(total)
    })(),
  )

  it.each([
    ['beginning', 111],
    ['now', 101],
  ] as const)('bill nothing twice when a removed feature returns from %s', (startFrom, total) =>
    inWorld(async (world) => {
      const { provider, release } = releases(world)
      await world.record('acme', 1, 'calls')
      await release(undefined).drain()
      const narrow = release(['tokens'])
      await narrow.drain()
      await world.record('acme', 10, 'calls')
      await narrow.drain()
      await narrow.prune({ before: '2027-01-01' })
      expect(await booksOf(narrow)).toEqual({ counted: 11, accepted: 1, unstaged: 10 })
      const wide = release(undefined, startFrom)
      await wide.drain()
      await world.record('acme', 100, 'calls')
      await wide.drain()
      expect(provider.total()).toBe(total)
      expect(await booksOf(wide)).not.toHaveProperty('unstaged')
    })(),
  )

  it(
    'skip nothing of a new feature while an older release still runs',
    inWorld(async (world) => {
      const { provider, release } = releases(world)
      const old = release(['tokens'], 'now')
      await old.drain()
      await release(['tokens', 'calls'], 'now').drain()
      await world.record('acme', 10, 'calls')
      await old.drain()
      expect(provider.total()).toBe(0)
      await release(['tokens', 'calls'], 'now').drain()
      expect(provider.total()).toBe(10)
    }),
  )

  it(
    'resume a feature that the start of an older release removed',
    inWorld(async (world) => {
      const { provider, release } = releases(world)
      const current = release(['tokens', 'calls'], 'now')
      await current.drain()
      await world.record('acme', 10, 'calls')
      await release(['tokens']).drain()
      await current.drain()
      expect(provider.total()).toBe(10)
    }),
  )

  it(
    'inherit progress and items in a rename',
    inWorld(async ({ billing, outboxOf, record }) => {
      const { outbox: old, provider } = billing({ mode })
      provider.answer = ({ tenantKey, attempts }) => (tenantKey === 'slow' && attempts === 0 ? retry(1) : accepted())
      await Promise.all([record('acme', 1), record('slow', 10)])
      await old.drain()
      await record('acme', 100)
      travel({ seconds: 1 })
      const renamed = () => outboxOf({ stripe: { exporter: provider, mode, renamedFrom: 'billing' } })
      await renamed().drain()
      await Promise.all([old.drain(), renamed().drain()])
      expect(provider.total()).toBe(111)
      expect((await renamed().status()).destinations).toEqual({ stripe: expect.objectContaining({ accepted: 3 }) })
      await expect(billing({ mode, startFrom: 'beginning' }).outbox.drain()).rejects.toThrow('renamedFrom')
    }),
  )
})

describe.each(['windows', 'events'] as const)('a rolling deploy, as %s', (mode) => {
  it(
    "applies startFrom: 'now' once, though the older release starts again in between",
    inWorld(async ({ meter, billing, record }) => {
      const older = () => billing({ mode, features: ['other'] })
      const newer = () => billing({ mode, features: ['other', 'tokens'], startFrom: 'now' })
      await older().outbox.drain()
      await meter.record('acme', 'tokens', 100, { id: 'before' })
      await newer().outbox.drain()
      await record('acme', 7)
      await older().outbox.drain()
      const { outbox, provider } = newer()
      await outbox.drain()
      expect(provider.quantities()).toEqual(['7'])
      expect(await booksOf(outbox)).toEqual({ counted: 107, skipped: 100, accepted: 7 })
    }),
  )
})

describe('a refused configuration', () => {
  it(
    'is a new name in place of a known one, until that is retired',
    inWorld(async ({ billing, outboxOf, record }) => {
      const { outbox, provider } = billing()
      await record('acme', 7)
      await outbox.drain()
      const replaced = outboxOf({ stripe: { exporter: provider, startFrom: 'now' } })
      await expect(replaced.drain()).rejects.toMatchObject({
        name: 'ConfigError',
        message: expect.stringContaining('renamedFrom'),
      })
      await expect(outboxOf({ stripe: { exporter: provider, renamedFrom: 'biling' } }).drain()).rejects.toThrow(
        'no longer configured',
      )
      await replaced.retire('billing', note)
      await replaced.drain()
      await record('acme', 1)
      await replaced.drain()
      expect(provider.quantities()).toEqual(['7', '1'])
    }),
  )

  it(
    'is a change of mode, which start() reports while status() still answers',
    inWorld(async ({ billing, errors }) => {
      await billing().outbox.drain()
      const { outbox } = billing({ mode: 'events' })
      await expect(outbox.drain()).rejects.toThrow('destinations.billing.mode')
      outbox.start()
      await eventually(() => expect(errors).toMatchObject([{ name: 'ConfigError' }]))
      expect(await statusOf(outbox)).toMatchObject({ pending: 0 })
    }),
  )

  it(
    'is a rename that would merge two destinations, or revive a retired one',
    inWorld(async ({ outboxOf }) => {
      const exporter = createProvider()
      const both = outboxOf({ a: { exporter }, b: { exporter } })
      await both.drain()
      await expect(outboxOf({ b: { exporter, renamedFrom: 'a' } }).drain()).rejects.toThrow('cannot merge')
      await both.retire('a', note)
      await expect(outboxOf({ b: { exporter }, c: { exporter, renamedFrom: 'a' } }).drain()).rejects.toThrow('retired')
    }),
  )
})
