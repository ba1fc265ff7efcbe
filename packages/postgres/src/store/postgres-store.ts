import { ConfigError, frozenInstant, type Store } from '@meterstone/core'
import { showKind } from '@meterstone/core/internal'
import { type Database, openDatabase } from '../database/database.js'
import { checkDrizzle, type DrizzleDb } from '../database/driver.js'
import { pooledQueryOn } from '../database/pooler.js'
import { StoreError } from '../errors.js'
import { type SchemaOptions, schemaOption } from '../schema/name.js'
import { sql } from '../sql/statement.js'
import { applyHolds } from './apply-holds.js'
import { correct } from './correct.js'
import { flush, forget } from './flush.js'
import { readCounter, readHistory } from './read.js'
import { eventRecorder } from './record.js'

/** A store that an outbox can deliver from. */
export interface PostgresStore extends Store {
  dbNow(): Promise<Date>
  /** For Meterstone's other packages. */
  readonly database: Database
}

/**
 * Keeps counters in your Postgres, through your own Drizzle instance. You keep owning the connection.
 *
 * @example
 * await migrate(db)
 * const meter = createMeter({ store: postgresStore(db), features: { api_calls: {} } })
 */
export function postgresStore(db: DrizzleDb, options: SchemaOptions = {}): PostgresStore {
  const database = openDatabase(checkDrizzle('db', db), schemaOption(options))
  const record = eventRecorder(database)
  const hostTx = (tx: unknown): DrizzleDb | undefined => (tx === undefined ? undefined : checkDrizzle('tx', tx))
  return {
    database,
    flush: (receipt, increments) => flush(database, receipt, increments),
    record: async (events, tx) => record(events, hostTx(tx)),
    correct: async (correction, tx) => correct(database, correction, hostTx(tx)),
    applyHolds: (batch) => applyHolds(database, batch),
    readCounter: (query) => readCounter(database, query),
    readHistory: (query) => readHistory(database, query),
    forget: (writers) => forget(database, writers),
    dbNow: async () => frozenInstant() ?? readClock(db),
  }
}

/**
 * The database behind the `store` option, or a `ConfigError`.
 *
 * @example
 * const { query, schema } = databaseOf(options.store)
 */
export function databaseOf(store: PostgresStore): Database {
  if (typeof store?.database?.query === 'function') return store.database
  throw new ConfigError('store', `must come from postgresStore(db), not be ${showKind(store)}`)
}

async function readClock(db: DrizzleDb): Promise<Date> {
  try {
    const [row] = await pooledQueryOn(db)<{ ms: number }>(
      sql`select date_part('epoch', clock_timestamp()) * 1000 as ms`,
    )
    return new Date((row as { ms: number }).ms)
  } catch (error) {
    throw new StoreError(error)
  }
}
