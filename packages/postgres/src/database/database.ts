import { ConfigError, MeterstoneError } from '@meterstone/core'
import { StoreError } from '../errors.js'
import { quoteSchema } from '../schema/name.js'
import { checkSchema } from '../schema/version.js'
import { type SQL, sql } from '../sql/statement.js'
import { type DrizzleDb, type Query, queryOn } from './driver.js'
import { isOnOneClient } from './node-postgres.js'
import { pooledQueryOn } from './pooler.js'
import { inTransaction } from './transaction.js'

/** A connection can go silent without closing. Every statement is safe to repeat, so it is safe to stop waiting. */
const STATEMENT_DEADLINE_MS = 30_000
const MAX_TRIES = 4
const SERIALIZATION_FAILURE = '40001'
/** Postgres rolled the work back and it may well pass now. A lock timeout that fires late can surface as a cancel. */
const PASSING = new Set([SERIALIZATION_FAILURE, '40P01', '55P03', '57014'])
/** No such schema, table or function: the schema has changed since it was checked. */
const UNDEFINED_OBJECT = new Set(['3F000', '42P01', '42883'])

/** Meterstone's schema in the host's database. */
export interface Database {
  /** The schema's quoted name, for use in statements. */
  readonly schema: SQL
  /** Runs one statement as its own transaction, so no lock is ever held while this process thinks. */
  query: Query
  /** For rare work of several statements, or one that the planner would take for huge. `work` may run again after a deadlock. */
  transaction<Result>(work: (query: Query) => Promise<Result>): Promise<Result>
  /** Runs a statement in the host's transaction. Its errors are the host's, and are passed on as they are. */
  queryIn<Row>(tx: DrizzleDb, statement: SQL): Promise<Row[]>
}

export function openDatabase(db: DrizzleDb, schemaName: string): Database {
  if (isOnOneClient(db)) throw oneClientError()
  const direct = pooledQueryOn(db)
  let checked = false
  // Set once the session's default isolation level has shown itself to be stricter than READ COMMITTED.
  let strictSession = false

  async function check(query: Query): Promise<void> {
    await checkSchema(query, schemaName)
    checked = true
  }

  async function withRetries<Result>(work: () => Promise<Result>): Promise<Result> {
    if ('rollback' in db) throw transactionError()
    for (let tries = 1; ; tries++) {
      try {
        if (!checked) await check(direct)
        return await work()
      } catch (thrown) {
        if (thrown instanceof MeterstoneError) throw thrown
        const error = new StoreError(thrown)
        const code = error.driverCode ?? ''
        if (code === SERIALIZATION_FAILURE) strictSession = true
        if (UNDEFINED_OBJECT.has(code)) checked = false
        else if (!PASSING.has(code)) throw error
        if (tries === MAX_TRIES) throw error
      }
    }
  }

  return {
    schema: sql.raw(quoteSchema(schemaName)),
    query: <Row>(statement: SQL) =>
      withDeadline(
        withRetries(() =>
          strictSession ? inTransaction(db, (query) => query<Row>(statement)) : direct<Row>(statement),
        ),
      ),
    transaction: (work) => withRetries(() => inTransaction(db, work)),
    async queryIn<Row>(tx: DrizzleDb, statement: SQL) {
      // The pool may have no other connection to check on.
      if (!checked) await check(queryOn(tx))
      return queryOn(tx)<Row>(statement)
    },
  }
}

function withDeadline<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new StoreError(`no answer within ${STATEMENT_DEADLINE_MS / 1000} seconds`))
    const timer = setTimeout(giveUp, STATEMENT_DEADLINE_MS)
    timer.unref?.()
    void work.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}

// Statements that ran inside a transaction of the host's would be acknowledged, and could then roll back with it.

function oneClientError(): ConfigError {
  const problem = 'is on a single node-postgres Client, where a rollback of yours would undo acknowledged usage'
  return new ConfigError('db', `${problem}. Use a Pool: drizzle(new pg.Pool(...))`)
}

function transactionError(): ConfigError {
  const remedy = 'Pass the Drizzle instance itself, and give the transaction to record() or correct() as tx'
  return new ConfigError('db', `is a transaction, whose rollback would undo acknowledged usage. ${remedy}`)
}
