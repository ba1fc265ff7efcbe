import { randomUUID } from 'node:crypto'
import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core'
import postgres from 'postgres'
import { openPgPool } from './libraries.js'
import { startPGlite } from './pglite.js'

export const SERVER_DRIVERS = ['postgres.js', 'node-postgres'] as const
export const DRIVERS = [...SERVER_DRIVERS, 'pglite'] as const
export type Driver = (typeof DRIVERS)[number]
export type TestDb = PgDatabase<PgQueryResultHKT>

/** Whether there is a Postgres server to test on. Suites that need one are skipped without it. */
export const hasServer: boolean = Boolean(process.env.TEST_DATABASE_URL)

export interface Database {
  db: TestDb
  /** Empty for PGlite. */
  url: string
  close(): Promise<void>
}

/** A new, empty database with a connection pool. Closing it drops it. */
export async function openDatabase(driver: Driver = hasServer ? 'postgres.js' : 'pglite'): Promise<Database> {
  if (driver === 'pglite') {
    const [client, { drizzle }] = await Promise.all([startPGlite(), import('drizzle-orm/pglite')])
    return { db: drizzle(client), url: '', close: () => client.close() }
  }
  const { url, drop } = await createDatabase()
  const { db, close } = await connect(url, driver)
  return { db, url, close: () => close().then(drop) }
}

/** A new, empty database on a server. */
export async function createDatabase(
  serverUrl: string = process.env.TEST_DATABASE_URL ?? '',
): Promise<{ url: string; drop(): Promise<void> }> {
  const administer = async (statement: string): Promise<void> => {
    const admin = postgres(serverUrl, { max: 1, onnotice() {} })
    await admin.unsafe(statement).finally(() => admin.end())
  }
  const url = new URL(serverUrl)
  const name = `meterstone_test_${randomUUID().replaceAll('-', '')}`
  url.pathname = name
  await administer(`create database ${name}`)
  return { url: url.href, drop: () => administer(`drop database ${name} with (force)`) }
}

/** A pool on an existing database. */
export async function connect(url: string, driver: Driver = 'postgres.js', max = 10): Promise<Database> {
  if (driver === 'node-postgres') {
    const { drizzle } = await import('drizzle-orm/node-postgres')
    const pool = await openPgPool({ connectionString: url, max })
    return { db: drizzle(pool), url, close: () => pool.end() }
  }
  const { drizzle } = await import('drizzle-orm/postgres-js')
  const client = postgres(url, { max, onnotice() {} })
  return { db: drizzle(client), url, close: () => client.end({ timeout: 1 }) }
}
