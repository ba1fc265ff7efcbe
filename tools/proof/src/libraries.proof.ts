import {
  createDatabase,
  hasPgBouncer,
  hasServer,
  LIBRARIES,
  SERVER_LIBRARIES,
  startPgBouncer,
  startProxy,
} from '@meterstone/testbed'
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { type App, appOn, delivered, useMeter } from './hosts.fixture.js'

const urls = { direct: '', pooled: '' }
beforeAll(async () => {
  if (!hasServer) return
  const { url, drop } = await createDatabase()
  const pooler = hasPgBouncer ? await startPgBouncer(url) : undefined
  Object.assign(urls, { direct: url, pooled: pooler?.url })
  return () => Promise.resolve(pooler?.remove()).then(drop)
})

async function expectDelivery(app: App) {
  onTestFinished(app.close)
  await app.migrate()
  expect(await useMeter(app)).toBe(14)
  await Promise.all([app.outbox.drain(), app.outbox.status(), app.store.dbNow(), app.queries.periods({})])
  expect(delivered(app)).toBe(14)
  expect((await app.outbox.status()).destinations.billing).toMatchObject({ pending: 0, sending: 0 })
  expect((await app.outbox.reconcile({ destination: 'billing' })).counters).toMatchObject([{ accepted: '14' }])
  expect(app.errors).toEqual([])
}

describe.each(LIBRARIES)('%s', (library) => {
  const isPGlite = library.includes('PGlite')
  it.skipIf(!hasServer && !isPGlite)('delivers, whatever the host does to its own results', async () => {
    await expectDelivery(await appOn(library, urls.direct, { transforms: true }))
  })
})

describe.skipIf(!hasServer).each(SERVER_LIBRARIES)('%s', (library) => {
  it.skipIf(!hasPgBouncer)('delivers through PgBouncer', async () => {
    await expectDelivery(await appOn(library, urls.pooled, { max: 2, settings: { prepare: false } }))
  })

  it('fails a status that is cut off, and ends no process', async () => {
    const proxy = await startProxy(urls.direct)
    const app = await appOn(library, proxy.url, { max: 1 })
    onTestFinished(() => proxy.close().then(app.close))
    await app.migrate()
    await app.outbox.status()
    const cut = proxy.silenceAfter('destinations').then(proxy.down)
    await expect(app.outbox.status()).rejects.toMatchObject({ code: 'store_failed' })
    await cut
    proxy.up()
    await expect.poll(app.outbox.status, { timeout: 30_000 }).toHaveProperty('destinations')
  })
})
