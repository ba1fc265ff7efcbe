import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { meterstoneTables } from '@meterstone/postgres'
import { createDatabase, hasServer, openHost } from '@meterstone/testbed'
import { expect, it, onTestFinished } from 'vitest'
import { appOn, delivered, useMeter } from './hosts.fixture.js'

const MANUAL = readFileSync(new URL('../../../docs/postgres.md', import.meta.url), 'utf8')
const [, GRANTS] = /## Privileges[\s\S]*?```sql\n([\s\S]*?)```/.exec(MANUAL)

it.skipIf(!hasServer)("each role can do its work with the manual's privileges, and no more", async () => {
  const server = await openHost('node-postgres', process.env.TEST_DATABASE_URL)
  const { url, drop } = await createDatabase()
  const admin = await openHost('node-postgres', url)
  const prefix = `r${randomUUID().slice(0, 8)}`
  const roles = ['owner', 'writer', 'reader'].map((role) => `${prefix}_${role}`)
  for (const role of roles) await server.run(`create role ${role} login password 'secret'`)
  const [owner, writer, reader] = await Promise.all(
    roles.map((username) =>
      appOn('Drizzle on node-postgres', Object.assign(new URL(url), { username, password: 'secret' }).href, {
        schema: 'meterstone',
      }),
    ),
  )
  onTestFinished(async () => {
    await Promise.all([owner, writer, reader, admin].map((host) => host.close())).then(drop)
    await server.run(`drop role ${roles}`).finally(server.close)
  })
  // A hardened database, where nobody has anything by default.
  await admin.run(`alter default privileges for role ${roles[0]} revoke execute on functions from public`)
  await admin.run(GRANTS.replaceAll(/\busage_(owner|writer|reader)\b/g, `${prefix}_$1`))

  expect(await owner.migrate()).toMatchObject({ from: 0 })
  const { from, to } = await writer.migrate()
  expect(from).toBe(to)
  expect(await useMeter(writer)).toBe(14)
  const { outbox } = writer
  await outbox.drain()
  expect(delivered(writer)).toBe(14)

  expect((await reader.queries.periods({})).periods).toMatchObject([{ used: '14' }])
  expect((await reader.outbox.status()).destinations.billing).toMatchObject({ pending: 0 })
  expect((await outbox.reconcile({ destination: 'billing' })).counters).toMatchObject([{ accepted: '14' }])
  for (const table of Object.values(meterstoneTables())) await reader.db.select().from(table)
  await expect(reader.meter.record('acme', 'tokens', 1, { id: 'no' })).rejects.toMatchObject({ driverCode: '42501' })

  const [{ id, identifier }] = (await reader.outbox.list({ limit: 1 })).items
  await outbox.markRejected({ destination: 'billing', identifiers: [identifier], reason: 'unknown customer' })
  await outbox.resolve([id], 'discard', { note: 'A test account' })
  expect((await outbox.prune({ before: new Date('2999-01-01') })).items).toBeGreaterThan(0)
  await expect(writer.run('drop table meterstone.events cascade')).rejects.toMatchObject({ code: '42501' })
  expect(writer.errors).toMatchObject([{ code: 'items_parked' }])
})
