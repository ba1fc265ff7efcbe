import { randomBytes } from 'node:crypto'
import type { DrizzleDb } from '@meterstone/postgres'
import { drizzle } from 'drizzle-orm/postgres-js'
import postgres from 'postgres'
import { reasonOf } from './reason.js'

const CONNECT_SECONDS = 5
/** A bare "/", "?" or "#" in a password would turn parts of it into a host or a database, which errors name. */
const WELL_FORMED = /^postgres(ql)?:\/\/[^/?#]*(\/[^@?#]*(\?[^#]*)?|\?[^@#]*)?$/
const STRAY_PERCENT = /%(?![\da-f]{2})/i

export interface Database {
  db: DrizzleDb
  schema: string
  /** Where it is, in words that hold no secret. */
  label: string
  /** Removes all that the run stored. */
  close(): Promise<void>
}

/**
 * Each run has a new schema, as it has a new provider with empty books. So it can neither read nor deliver anything
 * else in the database: not real usage, and not what another run is writing or has left behind.
 */
export function openDatabase(url: string | undefined): Promise<Database> {
  const schema = `meterstone_demo_${randomBytes(6).toString('hex')}`
  if (!url) return openPglite(schema)
  return openServer(url, schema).catch((error: unknown) => {
    throw new Error(`Cannot use DATABASE_URL: ${reasonOf(error)}. Mend it, or unset it to run on PGlite.`)
  })
}

async function openPglite(schema: string): Promise<Database> {
  const [{ PGlite }, { drizzle }] = await Promise.all([import('@electric-sql/pglite'), import('drizzle-orm/pglite')])
  const client = await PGlite.create()
  return { db: drizzle(client), schema, label: 'PGlite, in memory', close: () => client.close() }
}

async function openServer(url: string, schema: string): Promise<Database> {
  if (!URL.canParse(url) || !WELL_FORMED.test(url) || STRAY_PERCENT.test(url)) {
    throw new Error('it must look like postgres://user:password@host:5432/database, with the password percent-encoded')
  }
  // Without prepared statements it also works behind a pooler.
  const sql = postgres(url, { connect_timeout: CONNECT_SECONDS, prepare: false, onnotice() {} })
  const end = (): Promise<void> => sql.end({ timeout: 1 })
  try {
    await sql`create schema ${sql(schema)}`
  } catch (error) {
    await end()
    throw error
  }
  return {
    db: drizzle(sql),
    schema,
    label: `DATABASE_URL, in the temporary schema ${schema}`,
    async close() {
      try {
        await sql`drop schema ${sql(schema)} cascade`
      } catch (error) {
        throw new Error(`The database failed, so the schema ${schema} is left for you to drop: ${reasonOf(error)}`)
      } finally {
        await end()
      }
    },
  }
}
