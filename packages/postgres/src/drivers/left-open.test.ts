import { hasServer, type Library } from '@meterstone/testbed'
import { describe, expect, it, onTestFinished } from 'vitest'
import { times } from '../meter.fixture.js'
import { databaseOf } from '../store/postgres-store.js'
import { holdOpen, hostOn, meterFor, sharedDatabase } from './hosts.fixture.js'

const shared = sharedDatabase()

async function open(library: Library, options: object) {
  const host = await hostOn(library, shared.url, options)
  onTestFinished(host.close)
  return host
}

describe.skipIf(!hasServer)('a transaction that is left open on the pool', () => {
  it.each(['node-postgres', 'postgres.js 3', 'postgres.js 4', 'Kysely', 'Prisma', 'PGlite'] as const)(
    'takes no acknowledged usage with it on %s',
    async (library) => {
      const host = await open(library, { max: 1 })
      await host.migrate()
      const { record, used } = meterFor(host)
      await record('before')
      await host.run('begin')
      await expect(record('inside')).rejects.toThrow('inside a transaction that was begun by hand')
      await host.run('rollback')
      expect(await record('inside')).toMatchObject({ status: 'recorded' })
      expect(await used()).toBe(2)
    },
  )

  // As after a `query_timeout`, which leaves the statement running and drops the `rollback` behind it.
  it.each(['node-postgres', 'Kysely', 'Prisma'] as const)(
    'is noticed on %s while its last statement still runs',
    async (library) => {
      const host = await open(library, { max: 1 })
      const { record, used } = meterFor(host)
      await record('before')
      const unlock = await holdOpen(shared.admin, 'select pg_advisory_xact_lock(7)')
      const client = await host.pgPool.connect()
      const running = client.query('begin; select pg_advisory_xact_lock(7)')
      client.release()
      const inside = expect(record('inside')).rejects.toThrow('inside a transaction that was begun by hand')
      await Promise.all([inside, running, unlock()])
      await host.run('rollback')
      expect([await record('inside'), await used()]).toMatchObject([{ status: 'recorded' }, 2])
    },
  )

  it.each(['node-postgres', 'Kysely'] as const)('is not committed by a transaction of ours on %s', async (library) => {
    const host = await open(library, { max: 1 })
    const { transaction } = databaseOf(host.store())
    await transaction(async () => {})
    const unlock = await holdOpen(shared.admin, 'select pg_advisory_xact_lock(7)')
    const client = await host.pgPool.connect()
    const running = client.query('begin; create table half_done (); select pg_advisory_xact_lock(7)')
    client.release()
    const ours = expect(transaction(async () => {})).rejects.toThrow('inside a transaction that was begun by hand')
    await Promise.all([ours, running, unlock()])
    expect(await shared.admin.run("select to_regclass('half_done') as made")).toEqual([{ made: null }])
  })

  it('is noticed on a release of node-postgres that does not tell of it', async () => {
    const host = await open('node-postgres', { max: 1 })
    host.pgPool.on('connect', (client) => Object.assign(client, { getTransactionStatus: undefined }))
    const { record } = meterFor(host)
    await host.run('begin')
    await expect(record('a')).rejects.toThrow('inside a transaction that was begun by hand')
    await host.run('rollback')
    expect(await record('a')).toMatchObject({ status: 'recorded' })
  })

  it.each(['postgres.js 3', 'Drizzle on postgres.js 3', 'postgres.js 4'] as const)(
    "loses nothing on %s with max_pipeline 1, beside the host's statements and transactions",
    async (library) => {
      const host = await open(library, { max: 3, settings: { max_pipeline: 1, prepare: false } })
      const { meter, tenant, record } = meterFor(host)
      const fillPool = () => times(3, () => host.run('select pg_sleep(0.01)'))
      await fillPool()
      for (let round = 0; round < 3; round++) {
        // Version 3 sends each `begin` behind a busy statement, refuses it, and leaves the transaction open.
        const busy = fillPool()
        for (let turn = 0; turn < 10; turn++) await null
        const [, begun] = await Promise.allSettled([busy, times(3, () => host.transaction(async () => {}))])
        expect(begun.status).toBe(library.endsWith('3') ? 'rejected' : 'fulfilled')
        for (let index = 0; index < 10; index++) await record(`${round} ${index}`)
      }
      await meter.close()
      await host.close()
      expect((await meterFor(shared.admin).meter.usage(tenant, 'calls')).used).toBe(30)
    },
  )
})
