import { PGlite } from '@electric-sql/pglite'
import { hasServer, prismaOn } from '@meterstone/testbed'
import { drizzle as overProxy } from 'drizzle-orm/pg-proxy'
import pg from 'pg'
import postgres from 'postgres'
import { describe, expect, it, onTestFinished } from 'vitest'
import { ENTRIES, hostOn, meterFor, sharedDatabase } from './hosts.fixture.js'

const shared = sharedDatabase()
const addressOf = (entry: keyof typeof ENTRIES, db: unknown, schema?: string) =>
  ENTRIES[entry].postgresStore(db as never, { schema }).database.address

describe('the address', () => {
  it.each([
    ['postgres://app:hunter2@db.example:6432/shop?sslmode=disable', 'db.example:6432/shop/meterstone'],
    ['postgres://app:hunter2@db.example/my%20shop', 'db.example:5432/my%20shop/meterstone'],
    ['postgres://app@[::1]:5433/shop', '%3A%3A1:5433/shop/meterstone'],
    ['postgres://app@/shop?host=/var/run/pg&port=5433', '%2Fvar%2Frun%2Fpg:5433/shop/meterstone'],
    ['postgres://postgres.one:hunter2@pooler.example:6543/postgres', 'one@pooler.example:6543/postgres/meterstone'],
  ])('of %s is the same on each driver', async (connectionString, address) => {
    expect(addressOf('pg', new pg.Pool({ connectionString }))).toBe(address)
    expect(addressOf('postgres-js', postgres(connectionString))).toBe(address)
    expect(addressOf('prisma', await prismaOn({ connectionString }))).toBe(address)
  })

  it('comes from settings too, and names the schema', () => {
    const pool = new pg.Pool({ host: 'db.example', port: 1, database: 'shop', password: 'hunter2' })
    expect(addressOf('pg', pool, 'a/b')).toBe('db.example:1/shop/a%2Fb')
  })

  it("is unknown over a socket of the host's making, and in memory", () => {
    expect(addressOf('pg', new pg.Pool({ stream: () => undefined }))).toBeUndefined()
    expect(addressOf('postgres-js', postgres({ socket: () => undefined }))).toBeUndefined()
    expect(addressOf('pglite', Object.create(PGlite.prototype))).toBeUndefined()
  })
})

describe('Drizzle over a driver that would half work', () => {
  const over = ($client: unknown) => ({ execute() {}, transaction() {}, $client })
  it.each([
    ['pg-proxy', overProxy(async () => ({ rows: [] }))],
    ['neon-http', over(Object.assign(() => {}, { query() {}, unsafe() {}, transaction() {} }))],
    ['Bun SQL', over(Object.assign(() => {}, { unsafe() {}, begin() {}, reserve() {}, end() {}, connect() {} }))],
  ])('is refused at once: %s', (_, db) => {
    expect(() => ENTRIES.drizzle.postgresStore(db as never)).toThrow('must be from Drizzle over postgres.js')
  })
})

describe.skipIf(!hasServer)('on a server', () => {
  it('Prisma that was given settings and no pool works, extended too', async () => {
    const prisma = (await prismaOn({ connectionString: shared.url })).$extends({})
    onTestFinished(() => prisma.$disconnect())
    const { record, used } = meterFor({ store: () => ENTRIES.prisma.postgresStore(prisma as never) })
    await record('a')
    await prisma.$transaction((tx) => record('b', tx))
    expect(await used()).toBe(2)
  })

  it.each(['Kysely', 'Prisma', 'postgres.js 4'] as const)(
    '%s refuses a transaction that has ended',
    async (library) => {
      const host = await hostOn(library, shared.url)
      onTestFinished(host.close)
      const { record, used } = meterFor(host)
      const { ended } = await host.transaction(async (ended) => ({ ended }))
      await expect(record('a', ended)).rejects.toThrow()
      expect(await used()).toBe(0)
    },
  )

  it("a Drizzle transaction fails with Drizzle's own kind of error", async () => {
    const host = await hostOn('Drizzle on node-postgres', shared.url)
    onTestFinished(host.close)
    const failed = host.transaction(async (tx) => {
      await tx.execute('set transaction read only')
      await meterFor(host).record('a', tx)
    })
    await expect(failed).rejects.toMatchObject({ params: [], cause: { code: '25006' } })
  })
})

it('Kysely over another dialect is refused before any statement of ours', async () => {
  const sent = []
  const connection = { executeQuery: async ({ sql }) => sent.push(typeof sql) && { rows: [] } }
  const db = { getExecutor: () => ({ adapter: {}, provideConnection: (work) => work(connection) }) }
  await expect(ENTRIES.kysely.migrate(db as never)).rejects.toThrow('PostgresDialect')
  expect(sent).toEqual(['object'])
})
