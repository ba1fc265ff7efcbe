import { accepted, rejected } from '@meterstone/exporter-kit'
import { describe, expect, it } from 'vitest'
import type { ItemPage, ListOptions } from '../index.js'
import { createProvider, itemsOf, useWorlds } from '../world.fixture.js'

const inWorld = useWorlds()

describe('list', () => {
  it(
    'pages through every mix of filters in sequence order',
    inWorld(async ({ outboxOf, record }) => {
      const exporter = createProvider()
      exporter.answer = ({ id }) => (Number(id) % 3 ? accepted() : rejected('no'))
      const outbox = outboxOf({ a: { exporter, mode: 'events' }, b: { exporter, mode: 'events' } })
      await Promise.all(Array.from({ length: 12 }, (_, n) => record(`t${n % 2}`, 1)))
      await outbox.drain()
      const all = await itemsOf(outbox)
      const ids = all.map(({ id }) => Number(id))
      expect(ids).toEqual([...new Set(ids)].sort((a, b) => a - b))
      expect(ids).toHaveLength(24)

      for (let mix = 0; mix < 8; mix++) {
        const filters = Object.entries({ destination: 'b', state: 'accepted', tenantKey: 't1' }).filter(
          (_, bit) => mix & (1 << bit),
        )
        const pages: ItemPage[] = []
        do pages.push(await outbox.list({ ...Object.fromEntries(filters), limit: 3, after: pages.at(-1)?.next }))
        while (pages.at(-1)?.next)
        const matching = all.filter((item) =>
          filters.every(([name, value]) => item[name as keyof ListOptions & keyof typeof item] === value),
        )
        expect(pages.flatMap((page) => page.items)).toEqual(matching)
        expect(pages).toHaveLength(Math.ceil(matching.length / 3))
      }
    }),
  )

  it(
    'names the destinations that exist, and has no item for a strange id',
    inWorld(async ({ billing }) => {
      const { outbox } = billing()
      await expect(outbox.list({ destination: 'biling' })).rejects.toThrow('"billing"')
      expect([await outbox.item('1'), await outbox.item('one')]).toEqual([null, null])
    }),
  )
})

describe('status', () => {
  it(
    'gives numbers for every stored destination, configured here or not',
    inWorld(async ({ outboxOf, record }) => {
      await record('acme', 7)
      await outboxOf({ ['__proto__']: { exporter: createProvider() } }).drain()
      const onlooker = outboxOf({})
      expect(Object.entries((await onlooker.status()).destinations)).toEqual([
        [
          '__proto__',
          {
            pending: 0,
            sending: 0,
            accepted: 1,
            unconfirmed: 0,
            rejected: 0,
            discarded: 0,
            blocked: 0,
            late: 0,
            oldestPendingSeconds: 0,
            oldestUnstagedSeconds: 0,
          },
        ],
      ])
      expect(await onlooker.destinations()).toMatchObject([{ configured: false, retired: false, features: null }])
    }),
  )
})
