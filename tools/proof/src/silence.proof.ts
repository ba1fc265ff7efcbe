import { setTimeout as sleep } from 'node:timers/promises'
import { findPostgres, type Host, openHost, SERVER_LIBRARIES, startCluster, startProxy } from '@meterstone/testbed'
import { beforeAll, describe, it } from 'vitest'
import { appOn } from './hosts.fixture.js'

/** The deadline, and time for a busy machine. */
const IN_TIME_MS = 35_000
const A_MINUTE_OR_SO_MS = 70_000

let url: string
let admin: Host
beforeAll(async () => {
  if (!findPostgres()) return
  const cluster = await startCluster({ max_connections: 400, fsync: 'off' })
  url = cluster.url
  admin = await openHost('node-postgres', url, { max: 20 })
  return () => admin.close().then(cluster.remove)
})

const times = (length: number, call: (index: number) => Promise<unknown>) =>
  Promise.all(Array.from({ length }, (_, index) => call(index)))

async function timed(call: () => Promise<unknown>) {
  const start = performance.now()
  const error = await call().then(
    () => undefined,
    (thrown) => thrown,
  )
  return { code: error?.code, ms: performance.now() - start }
}

async function proxiedApp(library, onTestFinished) {
  const proxy = await startProxy(url)
  const app = await appOn(library, proxy.url)
  onTestFinished(() => proxy.close().then(app.close))
  await app.migrate()
  await app.meter.record('acme', 'tokens', 1, { id: 'first' })
  return { ...app, proxy }
}

/** The first call that succeeds, of a caller who makes one at a time. */
async function untilRecorded(app) {
  while ((await timed(() => app.meter.record('acme', 'tokens', 1, { id: 'again' }))).code) await sleep(100)
}

describe.skipIf(!findPostgres()).concurrent.each(SERVER_LIBRARIES.filter((name) => !name.startsWith('Drizzle')))(
  '%s',
  (library) => {
    it('recovers within about a minute when a whole pool of open connections goes silent', async ({
      expect,
      onTestFinished,
    }) => {
      const app = await proxiedApp(library, onTestFinished)
      await times(10, () => app.transaction(() => sleep(500)))
      app.proxy.silenceOpen()
      expect((await timed(() => untilRecorded(app))).ms).toBeLessThan(A_MINUTE_OR_SO_MS)
      expect((await app.meter.usage('acme', 'tokens')).used).toBe(2)
    })

    it('ends every call in time while all is silent, and recovers afterwards', async ({ expect, onTestFinished }) => {
      const app = await proxiedApp(library, onTestFinished)
      const { outbox, store, migrate } = app
      await times(10, () => app.transaction(() => sleep(500)))
      app.proxy.silenceAll()
      outbox.start()
      const resolve = () => outbox.resolve(['1'], 'discard', { note: 'A test account' })
      const calls = [
        outbox.status,
        () => outbox.reconcile({ destination: 'billing' }),
        resolve,
        migrate,
        store.dbNow,
        () => app.meter.usage('acme', 'tokens'),
      ]
      for (const { code, ms } of await Promise.all(calls.map(timed))) {
        expect(code).toBe('store_failed')
        expect(ms).toBeLessThan(IN_TIME_MS)
      }
      await expect.poll(() => app.errors, { timeout: 5000 }).not.toEqual([])
      expect((await timed(outbox.stop)).ms).toBeLessThan(2 * IN_TIME_MS)
      app.proxy.up()
      expect((await timed(() => untilRecorded(app))).ms).toBeLessThan(A_MINUTE_OR_SO_MS)
    })

    it("answers the host's own queries while counters is locked for 40 seconds", async ({ expect, onTestFinished }) => {
      const app = await proxiedApp(library, onTestFinished)
      const locked = admin.run(`begin; lock ${app.schema}.counters; select pg_sleep(40); commit`)
      const calls = []
      let mostWaiting = 0
      for (let second = 0; second < 36; second++) {
        await sleep(1000)
        calls.push(...Array.from({ length: 5 }, () => timed(() => app.meter.usage('acme', 'tokens'))))
        expect((await timed(() => app.run('select 1'))).ms).toBeLessThan(5000)
        const [{ waiting }] = await admin.run(
          `select count(*)::integer as waiting from pg_locks where not granted and relation = '${app.schema}.counters'::regclass`,
        )
        mostWaiting = Math.max(mostWaiting, waiting as number)
      }
      await locked
      expect(mostWaiting).toBeGreaterThan(0)
      expect(mostWaiting).toBeLessThanOrEqual(6)
      const ended = await Promise.all(calls)
      expect(Math.max(...ended.map(({ ms }) => ms))).toBeLessThan(IN_TIME_MS)
      expect([ended[0].code, ended.at(-1).code]).toEqual(['store_failed', undefined])
    })
  },
)
