import { ConfigError } from '@meterstone/core'
import { DrizzleQueryError, sql as drizzleSql } from 'drizzle-orm'
import type { Driver, Query } from '../database/driver.js'
import { driverErrorOf } from '../errors.js'
import type { SQL } from '../sql/statement.js'
import { DEFAULT_POOL_SIZE, isPgClient, isPgPool, nodePostgresDriver } from './node-postgres.js'
import { isPGlite, pgliteDriver } from './pglite.js'
import { isPostgresJs, postgresJsDriver } from './postgres-js.js'
import { hasMethods, transactionAsDbError, wrongKindError } from './refusals.js'

/** A Drizzle instance over postgres.js, node-postgres or PGlite. */
export interface DrizzleDb {
  // Not `SQL`: a CommonJS host has its own declaration of that class, which TypeScript takes for another.
  execute(query: never): PromiseLike<unknown>
  transaction<Result>(
    work: (tx: DrizzleDb) => Promise<Result>,
    config?: { isolationLevel: 'read committed' },
  ): Promise<Result>
}

/** Drizzle's own instances and transactions have a session. A host's wrapper has only the two methods. */
interface Drizzle extends DrizzleDb {
  $client?: unknown
  session?: { client?: unknown }
}

const SUPPORTED = 'Drizzle over postgres.js, node-postgres or PGlite'

/** The driver beneath Drizzle does the work, since Drizzle can neither lend a connection nor close one. */
export function drizzleDriver(given: unknown): Driver {
  const db = checkDrizzle('db', given)
  if ('rollback' in db) return { ...throughDrizzle(db), refusal: { error: transactionAsDbError(), when: 'used' } }
  const client = clientOf(db)
  if (client === undefined) return throughDrizzle(db)
  const driver = driverOf(client)
  return {
    ...driver,
    queryIn(givenTx) {
      const tx = checkDrizzle('tx', givenTx)
      const txClient = clientOf(tx)
      if (txClient === undefined) return queryOn(tx)
      const query = driver.queryIn(txClient)
      return query && failingAsDrizzle(query)
    },
  }
}

function checkDrizzle(option: 'db' | 'tx', db: unknown): Drizzle {
  if (hasMethods(db, 'execute', 'transaction')) return db as Drizzle
  throw wrongKindError(option, `from ${SUPPORTED}`, db)
}

function clientOf({ $client, session }: Drizzle): unknown {
  return $client ?? session?.client ?? session
}

function driverOf(client: unknown): Driver {
  if (isPgPool(client) || isPgClient(client)) return nodePostgresDriver(client)
  if (isPostgresJs(client)) return postgresJsDriver(client)
  if (isPGlite(client)) return pgliteDriver(client)
  const reason = 'Others, such as neon-http and Bun SQL, lack transactions or report errors in their own way'
  throw new ConfigError('db', `must be from ${SUPPORTED}. ${reason}. Give Meterstone a small pool of one of those`)
}

/** The errors in a host's transaction are the host's, so they look like those of its own statements. */
function failingAsDrizzle(query: Query): Query {
  return <Row>(statement: SQL) =>
    query<Row>(statement).catch((error) => {
      throw new DrizzleQueryError(statement.text, [], error)
    })
}

/** For a wrapper, which hides its driver. A silent connection cannot be closed through it. */
function throughDrizzle(db: DrizzleDb): Driver {
  return {
    pool: db,
    poolSize: DEFAULT_POOL_SIZE,
    isHidden: true,
    borrow: () => ({
      ready: Promise.resolve(),
      query: failingAsDriver(queryOn(db)),
      transaction: (work) =>
        db.transaction((tx) => work(failingAsDriver(queryOn(tx))), { isolationLevel: 'read committed' }).catch(unwrap),
      release() {},
      discard() {},
    }),
    queryIn: (tx) => (tx === db ? undefined : queryOn(checkDrizzle('tx', tx))),
  }
}

function queryOn(db: DrizzleDb): Query {
  return async <Row>({ texts, values }: SQL) => {
    const parameters = values.map((value) => drizzleSql.param(value))
    const result = await db.execute(drizzleSql(texts as never, ...parameters) as never)
    return Array.isArray(result) ? (result as Row[]) : (result as { rows: Row[] }).rows
  }
}

function failingAsDriver(query: Query): Query {
  return <Row>(statement: SQL) => query<Row>(statement).catch(unwrap)
}

function unwrap(error: unknown): never {
  throw driverErrorOf(error)
}
