import { describe, expect, it } from 'vitest'
import { booksOf, useWorlds } from '../world.fixture.js'
import { MAX_BATCH_LENGTH } from './batch.js'

const inWorld = useWorlds()

it.each(['a', 'z'])('the one event of tenant %s goes early, from the middle of a backlog', (small) =>
  inWorld(async ({ billing, record }) => {
    const { outbox, provider } = billing({ mode: 'events' }, { maxBatch: 500 })
    await outbox.drain()
    await Promise.all(Array.from({ length: 4000 }, (_, n) => record(n === 3000 ? small : 'm', 1)))
    await outbox.drain()
    expect(provider.sent()).toHaveLength(4000)
    expect(provider.sent().findIndex((item) => item.tenantKey === small)).toBeLessThanOrEqual(1000)
  })(),
)

describe.each(['windows', 'events'] as const)('long payloads in %s mode', (mode) => {
  const filler = 'x'.repeat(200_000)

  it(
    'are staged and sent in batches of a bounded length, each once, among racing workers',
    inWorld(async ({ billing, record, events }) => {
      const payload = (draft) => ({ ...draft, filler })
      const { outbox, provider, another } = billing({ mode, payload }, { maxBatch: 500 })
      await Promise.all(Array.from({ length: 90 }, (_, n) => record(mode === 'events' ? 'acme' : `t${n}`, 1)))
      await outbox.status()
      await Promise.all([outbox.drain(), another().drain()])
      await outbox.drain()

      expect([provider.sent().length, await booksOf(outbox)]).toEqual([90, { counted: 90, accepted: 90 }])
      const fit = MAX_BATCH_LENGTH / filler.length
      // The hooks that are running when a batch fills still join it.
      const largest = fit + 32
      expect(Math.max(...events.map((event) => (event.type === 'staged' ? event.items : 0)))).toBeLessThanOrEqual(
        largest,
      )
      expect(Math.max(...provider.calls.map((call) => call.length))).toBeLessThanOrEqual(largest)

      const page = await outbox.list({ limit: 1000 })
      const rest = await outbox.list({ limit: 1000, after: page.next })
      expect([page.items.length, rest.items.length, rest.next]).toEqual([80, 10, null])
    }),
  )
})
