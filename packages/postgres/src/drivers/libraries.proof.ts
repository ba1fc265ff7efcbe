import { describeStore } from '@meterstone/conformance/vitest'
import { LIBRARIES } from '@meterstone/testbed'
import { describe, expect, it } from 'vitest'
import { sql } from '../sql/statement.js'
import { databaseOf } from '../store/postgres-store.js'
import { ENTRIES, hostOn, meterFor, onLibraries, sharedDatabase } from './hosts.fixture.js'

const shared = sharedDatabase()
const refusal = (option: string, words = '') => ({ option, message: expect.stringContaining(words) })

// With the host's parsers and transforms at their worst, so that one run shows both.
onLibraries(LIBRARIES, shared, { transforms: true }, (host, library) => {
  // The store's own tests run it on the other Drizzles.
  if (!library.startsWith('Drizzle') || library.endsWith('3')) {
    describeStore('the store suite', { setup: () => ({ store: host.store() }) })
  }

  it('reads names and values as they are, in and out of transactions', async () => {
    const database = databaseOf(host.store())
    const text = `é "😀" \\ $1 ? '`
    const date = '2026-01-01T00:00:00.000Z'
    const statement = sql`
      select ${text}::text as snake_case, ${date}::text as "camelCase", ''::text as empty, ${null}::text as nothing,
        ${7}::integer as whole, ${0.1}::float8 as fraction, ${true}::boolean as yes, ${false}::boolean as no
      from generate_series(1, 2)`
    const row = { snake_case: text, camelCase: date, empty: '', nothing: null, whole: 7, fraction: 0.1 }
    const rows = Array(2).fill({ ...row, yes: true, no: false })
    expect(await database.query(statement)).toEqual(rows)
    expect(await database.transaction((query) => query(statement))).toEqual(rows)
    expect(await host.transaction((tx) => database.queryIn(tx, statement))).toEqual(rows)
  })

  it("leaves the host's own results transformed", async () => {
    await host.store().dbNow()
    expect(JSON.stringify(await host.run('select 1 as one'))).toContain('altered')
  })

  it("commits and rolls back with the library's own transaction", async () => {
    const { meter, tenant, record, used } = meterFor(host)
    const undone = host.transaction(async (tx) => {
      await record('undone', tx)
      throw new Error('roll back')
    })
    await expect(undone).rejects.toThrow('roll back')
    await host.transaction(async (tx) => {
      await meter.record(tenant, 'calls', 5, { id: 'kept', tx })
      await meter.correct(tenant, 'calls', 2, { id: 'less', of: 'kept', tx })
    })
    expect(await used()).toBe(3)
    expect(await record('undone')).toMatchObject({ status: 'recorded' })
  })

  it('stores at once where tx is the pool itself, and refuses any other tx that is no transaction', async () => {
    const { record, used } = meterFor(host)
    await record('a', host.db)
    for (const tx of [{}, null, 'tx']) await expect(record('b', tx)).rejects.toMatchObject(refusal('tx'))
    if (!library.includes('PGlite')) {
      const other = await hostOn(library, shared.url)
      await expect(record('b', other.db).finally(other.close)).rejects.toMatchObject(refusal('tx', 'not a transaction'))
    }
    expect(await used()).toBe(1)
  })

  it('refuses a transaction as the database', async () => {
    const asDb = (tx) => (async () => host.postgresStore(tx).forget([]))().catch((error) => error)
    expect(await host.transaction(asDb)).toMatchObject(refusal('db', 'would undo acknowledged usage'))
  })
})

describe.each(Object.entries(ENTRIES))('the entry point for %s', (_, entry) => {
  it('has all that the Drizzle entry has, but its tables', () => {
    expect(Object.keys({ ...entry, meterstoneTables: 0 }).sort()).toEqual(Object.keys(ENTRIES.drizzle).sort())
  })

  it.each(['postgres://app:hunter2@localhost/app', undefined, {}])('refuses %j without quoting it', async (db) => {
    const refused = expect.objectContaining({ option: 'db', message: expect.not.stringContaining('hunter2') })
    expect(() => entry.postgresStore(db as never)).toThrow(refused)
    await expect(entry.migrate(db as never)).rejects.toThrow(refused)
  })
})
