import '@meterstone/cli'
import { createMeter } from '@meterstone/core'
import { createDashboard } from '@meterstone/dashboard'
import { createJournal } from '@meterstone/exporter-kit'
import { createOutbox } from '@meterstone/outbox'
import * as onKysely from '@meterstone/postgres/kysely'
import { migrate, postgresStore } from '@meterstone/postgres/pg'
import * as onPGlite from '@meterstone/postgres/pglite'
import * as onPostgresJs from '@meterstone/postgres/postgres-js'
import * as onPrisma from '@meterstone/postgres/prisma'
import { Kysely, PostgresDialect } from 'kysely'
import { Pool } from 'pg'

async function main(): Promise<void> {
  const pool = new Pool({ connectionString: process.env.DATABASE_URL })
  const db = new Kysely<object>({ dialect: new PostgresDialect({ pool }) })
  await migrate(pool)
  const meter = createMeter({ store: onKysely.postgresStore(db), features: { tokens: {} } })
  await db.transaction().execute((tx) => meter.record('acme', 'tokens', 1200, { id: 'req_1', tx }))

  const journal = createJournal()
  const outbox = createOutbox({ store: postgresStore(pool), destinations: { billing: { exporter: journal } } })
  await outbox.drain()
  console.log(journal.deliveries()[0]?.payload.quantity)

  const dashboard = createDashboard({ outbox, authorize: () => true })
  console.log((await dashboard(new Request('http://localhost/'))).status)
  console.log(...[onPGlite, onPostgresJs, onPrisma].map((entry) => typeof entry.postgresStore))
  await meter.close()
  await pool.end()
}

void main()
