import type { Pool, PoolConfig } from 'pg'
import type Postgres from 'postgres'
import { startPGlite } from './pglite.js'
import { prismaOn } from './prisma.js'

export const SERVER_LIBRARIES = [
  'node-postgres',
  'postgres.js 4',
  'postgres.js 3',
  'Kysely',
  'Prisma',
  'Drizzle on node-postgres',
  'Drizzle on postgres.js 4',
  'Drizzle on postgres.js 3',
] as const
export const LIBRARIES = [...SERVER_LIBRARIES, 'PGlite', 'Drizzle on PGlite'] as const
export type Library = (typeof LIBRARIES)[number]

/** A host's way to its database. */
export interface Host {
  /** What the host gives to `postgresStore`. */
  db: unknown
  /** The node-postgres pool beneath `db`, if there is one. */
  pgPool?: Pool
  /** The entry point of `@meterstone/postgres` that takes it. */
  entry: 'drizzle' | 'pg' | 'postgres-js' | 'pglite' | 'kysely' | 'prisma'
  /** Runs a statement of the host's own. */
  run(text: string): Promise<Record<string, unknown>[]>
  /** Runs `work` in the library's own kind of transaction. */
  transaction<Result>(work: (tx: unknown) => Promise<Result>): Promise<Result>
  close(): Promise<void>
}

export interface HostOptions {
  max?: number
  /** Gives the library type parsers and result transforms that change every name and value they can. */
  transforms?: boolean
  /** For postgres.js alone. */
  settings?: object
}

type Rows = Record<string, unknown>[]

const ALTERED_OIDS = [16, 23, 25, 701]
const altered = (text: unknown): string => `altered ${text}`
const ignore = (): void => {}

/** Opens a pool on an existing database. PGlite needs no `url`, and starts empty. */
export async function openHost(library: Library, url: string, options: HostOptions = {}): Promise<Host> {
  const driver = library.replace('Drizzle on ', '')
  const host = await OPENERS[driver as keyof typeof OPENERS](url, options)
  if (driver === library) return host
  const { drizzle } = await DRIZZLES[host.entry as keyof typeof DRIZZLES]()
  const db = (drizzle as unknown as (config: object) => Pick<Host, 'transaction'>)({ client: host.db })
  return { ...host, db, entry: 'drizzle', transaction: (work) => db.transaction(work) }
}

const DRIZZLES = {
  pg: () => import('drizzle-orm/node-postgres'),
  'postgres-js': () => import('drizzle-orm/postgres-js'),
  pglite: () => import('drizzle-orm/pglite'),
}

const OPENERS = {
  'node-postgres': onNodePostgres,
  'postgres.js 4': async (url, options) => onPostgresJs((await import('postgres')).default, url, options),
  'postgres.js 3': async (url, options) => onPostgresJs((await import('postgres-3')).default as never, url, options),
  Kysely: onKysely,
  Prisma: onPrisma,
  PGlite: onPGlite,
} satisfies Record<string, (url: string, options: HostOptions) => Promise<Host>>

/** node-postgres ends the process over a cut connection unless both the pool and its clients have a listener. */
export async function openPgPool(config: PoolConfig): Promise<Pool> {
  const { Pool } = await import('pg')
  return new Pool(config).on('error', ignore).on('connect', (client) => client.on('error', ignore))
}

async function onNodePostgres(url: string, { max, transforms }: HostOptions): Promise<Host> {
  const types = transforms ? { getTypeParser: () => altered } : undefined
  // Idle connections stay open, as they do in a busy pool.
  const pool = await openPgPool({ connectionString: url, max, types, idleTimeoutMillis: 0 })
  return {
    db: pool,
    pgPool: pool,
    entry: 'pg',
    run: async (text) => (await pool.query(text)).rows,
    async transaction(work) {
      const client = await pool.connect()
      try {
        await client.query('begin')
        const result = await work(client)
        await client.query('commit')
        return result
      } catch (error) {
        await client.query('rollback').catch(ignore)
        throw error
      } finally {
        client.release()
      }
    },
    close: () => pool.end(),
  }
}

function onPostgresJs(postgres: typeof Postgres, url: string, options: HostOptions): Host {
  const transforms = options.transforms && {
    transform: { column: { from: altered }, value: { from: altered }, row: { from: (row: unknown) => ({ row }) } },
    types: { altered: { to: 0, from: ALTERED_OIDS, parse: altered, serialize: String } },
    // Version 3 would alter its own look-up of array types.
    fetch_types: false,
  }
  const sql = postgres(url, { max: options.max ?? 10, onnotice: ignore, ...transforms, ...options.settings })
  return {
    db: sql,
    entry: 'postgres-js',
    run: async (text) => [...(await sql.unsafe(text))],
    transaction: (work) => sql.begin(work) as never,
    close: () => sql.end({ timeout: 0 }),
  }
}

async function onKysely(url: string, options: HostOptions): Promise<Host> {
  const { CamelCasePlugin, Kysely, PostgresDialect } = await import('kysely')
  const host = await onNodePostgres(url, options)
  // As the manual asks.
  ;(host.db as Pool).options.connectionTimeoutMillis = 40_000
  const plugins = options.transforms ? [new CamelCasePlugin({ upperCase: true })] : []
  const db = new Kysely({ dialect: new PostgresDialect({ pool: host.db as Pool }), plugins })
  return { ...host, db, entry: 'kysely', transaction: (work) => db.transaction().execute(work) }
}

async function onPrisma(url: string, options: HostOptions): Promise<Host> {
  const host = await onNodePostgres(url, options)
  const db = await prismaOn(host.db as Pool)
  return {
    ...host,
    db,
    entry: 'prisma',
    transaction: (work) => db.$transaction(work, { maxWait: 60_000, timeout: 60_000 }),
    close: () => db.$disconnect().then(host.close),
  }
}

async function onPGlite(_: string, { transforms }: HostOptions): Promise<Host> {
  const db = await startPGlite()
  if (transforms) for (const oid of ALTERED_OIDS) db.parsers[oid] = altered
  return {
    db,
    entry: 'pglite',
    run: async (text) => (await db.query(text)).rows as Rows,
    transaction: (work) => db.transaction(work),
    close: () => db.close(),
  }
}
