import { ConfigError, frozenInstant, type Recovery, type Store } from '@meterstone/core'
import { showKind } from '@meterstone/core/internal'
import type { Call } from '../database/call.js'
import { type Database, openDatabase } from '../database/database.js'
import { callerOn } from '../database/deadline.js'
import type { Driver } from '../database/driver.js'
import { type SchemaOptions, schemaOption } from '../schema/name.js'
import { sql } from '../sql/statement.js'
import { correct } from './correct.js'
import { featureDeclarations } from './features.js'
import { flush, forget } from './flush.js'
import { applyHolds } from './holds.js'
import { readCounter, readHistory } from './read.js'
import { eventRecorder } from './record.js'
import { recoveryOn } from './recovery.js'

/** A store that an outbox can deliver from. */
export interface PostgresStore extends Store {
  dbNow(): Promise<Date>
  readonly recovery: Recovery
  /** For Meterstone's other packages. Their statements and the meter's have separate shares of the pool. */
  readonly database: Database
}

export function storeOn(driver: Driver, options: SchemaOptions): PostgresStore {
  const schemaName = schemaOption(options)
  const database = openDatabase(driver, schemaName, 'meter')
  const record = eventRecorder(database)
  const features = featureDeclarations(database)
  const inTime = callerOn(driver, 'background')
  return {
    database: openDatabase(driver, schemaName, 'background'),
    declareFeatures: features.add,
    flush: (receipt, increments) => features.before(() => flush(database, receipt, increments)),
    record(events, tx, isStale) {
      if (tx === undefined) return features.before(() => record(events, tx, isStale))
      features.beside()
      return record(events, tx)
    },
    correct: (correction, tx) => correct(database, correction, tx),
    applyHolds: (batch) => features.before(() => applyHolds(database, batch)),
    readCounter: (query) => readCounter(database, query),
    readHistory: (query) => readHistory(database, query),
    forget: (writers) => forget(database, writers),
    recovery: recoveryOn(database),
    dbNow: async () => frozenInstant() ?? inTime(readClock),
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

/** It needs no schema. */
async function readClock({ query }: Call): Promise<Date> {
  const [row] = await query<{ ms: number }>(sql`select date_part('epoch', clock_timestamp()) * 1000 as ms`)
  return new Date((row as { ms: number }).ms)
}
