import { migrationSql, SCHEMA_VERSION } from '@meterstone/postgres'
import { hasServer } from '@meterstone/testbed'
import { describe, expect, it } from 'vitest'
import { commandOn, emptyDatabase, start } from '../command.fixture.js'

it('prints the SQL with no database', async () => {
  const { meterstone, json } = commandOn({})
  const sql = migrationSql({ schema: 'billing' })
  expect(await meterstone('migrate', '--print', '--schema', 'billing')).toEqual({ code: 0, stdout: sql, stderr: '' })
  expect(await json('migrate', '--print', '--from', '1')).toEqual({ sql: migrationSql({ from: 1 }) })
})

describe.skipIf(!hasServer)('migrate', () => {
  it('migrates the schema that it is given, once', async () => {
    const { meterstone, json } = await emptyDatabase()
    expect(await json('migrate', '--schema', 'My "app"')).toEqual({ schema: 'My "app"', from: 0, to: SCHEMA_VERSION })
    expect((await meterstone('--schema', 'My "app"', 'migrate')).stdout).toContain('is up to date')
    expect((await meterstone('status', '--schema', 'My "app"')).code).toBe(0)
    expect((await meterstone('status')).code).toBe(1)
  })

  it('shows progress on standard error while it waits', async () => {
    const { db, url } = await emptyDatabase()
    const { ended } = await db.transaction(async (tx) => {
      await tx.execute(`select pg_advisory_xact_lock(hashtext('meterstone'), hashtext('meterstone'))`)
      const running = start(['migrate', '--json'], { DATABASE_URL: url })
      await expect.poll(() => running.output.stderr, { timeout: 30_000 }).toContain('Migrating (1s)\n')
      return running
    })
    expect(JSON.parse((await ended).stdout)).toMatchObject({ from: 0 })
  })
})
