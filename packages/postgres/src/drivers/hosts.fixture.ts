import { randomUUID } from 'node:crypto'
import { createMeter } from '@meterstone/core'
import { createDatabase, type HostOptions, hasServer, type Library, openHost, startProxy } from '@meterstone/testbed'
import { afterAll, beforeAll, describe, onTestFinished, vi } from 'vitest'
import * as drizzle from '../index.js'
import * as kysely from '../kysely.js'
import * as pg from '../pg.js'
import * as pglite from '../pglite.js'
import * as postgresJs from '../postgres-js.js'
import * as prisma from '../prisma.js'

export const ENTRIES = { drizzle, kysely, pg, pglite, 'postgres-js': postgresJs, prisma }

/** A host with the entry point that suits it. */
export async function hostOn(library: Library, url: string, options?: HostOptions) {
  const host = await openHost(library, url, options)
  const { postgresStore, migrate } = ENTRIES[host.entry]
  return {
    ...host,
    postgresStore,
    store: (options?: object) => postgresStore(host.db as never, options),
    migrate: (options?: object) => migrate(host.db as never, options),
  }
}

export type TestHost = Awaited<ReturnType<typeof hostOn>>

/** One migrated database for a whole file, and an administrator's pool on it. */
export function sharedDatabase() {
  const shared = { url: '' } as { url: string; admin: TestHost }
  beforeAll(async () => {
    if (!hasServer) return
    const { url, drop } = await createDatabase()
    Object.assign(shared, { url, admin: await hostOn('node-postgres', url) })
    await shared.admin.migrate()
    return () => shared.admin.close().then(drop)
  })
  return shared
}

/** Runs `suite` with a host of each library. */
export function onLibraries(
  libraries: readonly Library[],
  shared: { url: string },
  options: HostOptions,
  suite: (host: TestHost, library: Library) => void,
) {
  for (const library of libraries) {
    describe.skipIf(!library.includes('PGlite') && !hasServer)(library, () => {
      const host = {} as TestHost
      beforeAll(async () => {
        await Object.assign(host, await hostOn(library, shared.url, options)).migrate()
      })
      afterAll(() => host.close())
      suite(host, library)
    })
  }
}

/** A host of one test's own, behind a proxy. */
export async function proxiedHost(library: Library, url: string, options?: HostOptions) {
  const proxy = await startProxy(url)
  const host = await hostOn(library, proxy.url, options)
  onTestFinished(() => proxy.close().then(host.close))
  return { ...host, proxy }
}

export function meterFor(host: Pick<TestHost, 'store'>) {
  // A store tidies up after a random number of writes, which would be a statement that no test expects.
  const random = vi.spyOn(Math, 'random').mockReturnValue(0.99)
  const store = host.store()
  random.mockRestore()
  const meter = createMeter({ store, features: { calls: {} }, flushOnExit: false, onError() {} })
  const tenant = randomUUID()
  return {
    meter,
    tenant,
    record: (id: string, tx?: unknown) => meter.record(tenant, 'calls', 1, { id, tx }),
    used: async () => (await meter.usage(tenant, 'calls')).used,
  }
}

/** Runs a statement in a transaction of the administrator's, and leaves that open until the result is called. */
export async function holdOpen(admin: TestHost, statement: string) {
  const client = await (admin.db as import('pg').Pool).connect()
  await client.query(`begin; ${statement}`)
  let ending: Promise<void> | undefined
  const end = () => {
    ending ??= client.query('rollback').then(() => client.release())
    return ending
  }
  onTestFinished(end)
  return end
}

/** The server's processes that wait for a lock in this database. */
export async function lockWaiters(admin: TestHost) {
  const rows = await admin.run(
    `select pid from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`,
  )
  return rows.map(({ pid }) => pid)
}

/** Timers go on in real time, and the result skips them ahead once all that was begun has reached the driver. */
export function skipTime() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true, advanceTimeDelta: 2 })
  onTestFinished(() => void vi.useRealTimers())
  return async (ms: number) => {
    // Not `advanceTimersByTimeAsync`, which loses timers when real time moves the clock in the middle of it.
    for (let skipped = 0; skipped < ms; skipped += 1000) {
      await new Promise(setImmediate)
      vi.advanceTimersByTime(1000)
    }
  }
}
