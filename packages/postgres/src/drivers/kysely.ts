import { ConfigError } from '@meterstone/core'
import type { Connection, Driver, Query } from '../database/driver.js'
import { BEGIN } from '../database/transaction.js'
import { type SQL, sql } from '../sql/statement.js'
import { pgStatement } from './node-postgres.js'
import { hasMethods, leftOpenError, otherPoolError, transactionAsDbError, wrongKindError } from './refusals.js'

/** A `Kysely` instance with Kysely's own `PostgresDialect`. */
export interface KyselyDb {
  readonly isTransaction: boolean
  executeQuery(query: never): unknown
}

interface Kysely {
  isTransaction: boolean
  getExecutor(): Executor
}

interface Executor {
  /** The same for an instance and for all that are derived from it. */
  adapter: object
  provideConnection<Result>(work: (connection: KyselyConnection) => Promise<Result>): Promise<Result>
}

interface KyselyConnection {
  executeQuery(query: { sql: unknown; parameters: readonly unknown[] }): Promise<{ rows: unknown[] }>
}

/** The end of the protocol that node-postgres gives to a statement that sends itself. */
interface Wire {
  query(text: string): void
  on(event: string, listener: (message: { status?: string }) => void): void
  emit(event: 'end'): void
  stream: { destroy(): void }
}

/** Kysely keeps its pool to itself. This leaves the host room in any pool of at least that size. */
const ASSUMED_POOL_SIZE = 5

const wires = new WeakMap<KyselyConnection, { wire?: Wire; isInTransaction: boolean }>()

export function kyselyDriver(db: unknown): Driver {
  if (!hasMethods(db, 'getExecutor')) throw wrongKindError('db', 'a Kysely instance', db)
  if ((db as Kysely).isTransaction) throw transactionAsDbError()
  const executor = (db as Kysely).getExecutor()
  return {
    pool: executor.adapter,
    poolSize: ASSUMED_POOL_SIZE,
    borrow: () => borrowFrom(executor),
    queryIn(tx): Query | undefined {
      if (!hasMethods(tx, 'getExecutor')) throw wrongKindError('tx', 'a transaction of Kysely', tx)
      const ofTx = (tx as Kysely).getExecutor()
      if ((tx as Kysely).isTransaction) return (statement) => ofTx.provideConnection((on) => queryOn(on, statement))
      if (tx === db) return undefined
      throw otherPoolError()
    },
  }
}

function borrowFrom(executor: Executor): Connection {
  let connection: KyselyConnection
  let release = (): void => {}
  let hasBegun = false
  const taken = new Promise<void>((resolve, reject) => {
    const hold = (given: KyselyConnection): Promise<void> =>
      new Promise((released) => {
        connection = given
        release = released
        resolve()
      })
    executor.provideConnection(hold).catch(reject)
  })
  /** The host may have given the connection back while its statement still ran, which `ready` cannot see. */
  async function queryOutside<Row>(statement: SQL): Promise<Row[]> {
    const rows = await queryOn<Row>(connection, statement)
    if (wires.get(connection)?.isInTransaction) throw leftOpenError()
    return rows
  }
  return {
    ready: taken.then(async () => {
      if (!wires.has(connection)) await findWire(connection)
      if (wires.get(connection)?.isInTransaction) throw leftOpenError()
    }),
    async query<Row>(statement: SQL) {
      // Our `commit` would commit the host's work too.
      if (statement === BEGIN) await queryOutside(sql`select 1`)
      hasBegun ||= statement === BEGIN
      return hasBegun ? queryOn<Row>(connection, statement) : queryOutside<Row>(statement)
    },
    release: () => release(),
    discard: () => destroy(wires.get(connection)?.wire),
  }
}

async function queryOn<Row>(connection: KyselyConnection, statement: SQL): Promise<Row[]> {
  return (await execute(connection, pgStatement(statement), statement.values)).rows as Row[]
}

/** The dialect hands `sql` to node-postgres as it is. This goes past the host's plugins, and its log, which wants text. */
function execute(
  connection: KyselyConnection,
  statement: object,
  parameters: SQL['values'],
): Promise<{ rows: unknown[] }> {
  const { executeQuery = connection.executeQuery } = Object.getPrototypeOf(connection) as Partial<KyselyConnection>
  return executeQuery.call(connection, { sql: statement, parameters })
}

/** Kysely can neither close a connection nor say whether it is in a transaction. An empty statement finds what can. */
async function findWire(connection: KyselyConnection): Promise<void> {
  const known: { wire?: Wire; isInTransaction: boolean } = { isInTransaction: false }
  let isNodePostgres = false
  let handlers = {}
  const answered = new Promise<object>((resolve, reject) => {
    handlers = {
      submit(wire: Wire) {
        isNodePostgres = true
        wires.set(connection, Object.assign(known, { wire }))
        wire.on('readyForQuery', ({ status }) => Object.assign(known, { isInTransaction: status !== 'I' }))
        // A failed `commit` gives the connection back before the server has said what state that left it in.
        wire.on('errorMessage', () => Object.assign(known, { isInTransaction: false }))
        wire.query('')
      },
      handleEmptyQuery() {},
      handleReadyForQuery: () => resolve({}),
      handleError(error: Error) {
        isNodePostgres = true
        reject(error)
      },
    }
  })
  const failure = await execute(connection, Object.assign(answered, handlers), []).then(
    () => undefined,
    (error) => ({ error }),
  )
  if (!isNodePostgres) throw new ConfigError('db', "must use Kysely's own PostgresDialect, over a node-postgres Pool")
  if (failure) throw failure.error
}

/** Tells the client at once, so that the pool drops it on release. */
function destroy(wire: Wire | undefined): void {
  try {
    wire?.stream.destroy()
    wire?.emit('end')
  } catch {
    // The client has no listener for the error.
  }
}
