import { createDatabase } from '@meterstone/testbed'
import pg from 'pg'
import { POOL_SIZE, type Settings } from './settings.js'

/** Runs statements on a connection of their own, so that they take nothing from a pool that is being measured. */
export async function withClient<Result>(url: string, work: (client: pg.Client) => Promise<Result>): Promise<Result> {
  const client = new pg.Client(url)
  await client.connect()
  return work(client).finally(() => client.end())
}

export async function execute(url: string, statement: string): Promise<void> {
  await withClient(url, (client) => client.query(statement))
}

/** The one number that a statement selects. */
export async function selectNumber(url: string, text: string): Promise<number> {
  const { rows } = await withClient(url, (client) => client.query({ text, rowMode: 'array' }))
  return Number(rows[0]?.[0])
}

/** The size of all tables, with their indexes. */
export const storedBytes = (url: string): Promise<number> =>
  selectNumber(url, 'select sum(pg_total_relation_size(relid)) from pg_stat_user_tables')

/** Its connections stay open while other sides take their turns. */
export const openPool = (url: string): pg.Pool =>
  new pg.Pool({ connectionString: url, max: POOL_SIZE, idleTimeoutMillis: 0 })

/** Runs `work` with settings that name a new database, and then drops it. */
export async function inNewDatabase(settings: Settings, work: (settings: Settings) => Promise<void>): Promise<void> {
  const { url, drop } = await createDatabase(settings.url)
  await work({ ...settings, url })
  await drop()
}
