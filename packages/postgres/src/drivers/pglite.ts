import type { Driver, Query } from '../database/driver.js'
import { type SQL, sql } from '../sql/statement.js'
import { hasMethods, leftOpenError, otherPoolError, transactionAsDbError, wrongKindError } from './refusals.js'
import { PARSERS, TEXT_OID } from './values.js'

/** A `PGlite` instance. */
export interface PGliteDb {
  query(...args: never[]): unknown
  transaction(work: never): unknown
  readonly waitReady: Promise<void>
}

interface Queryable {
  query(text: string, values: readonly unknown[], options: object): Promise<{ rows: unknown[] }>
}

interface PGlite extends Queryable {
  dataDir?: string
  transaction<Result>(work: (tx: Queryable) => Promise<Result>): Promise<Result>
  isInTransaction?(): boolean
  _checkReady(): Promise<void>
  _runExclusiveTransaction<Result>(work: () => Promise<Result>): Promise<Result>
}

const READ_COMMITTED = sql`set transaction isolation level read committed`

/** An instance or one of its transactions. */
export function isPGlite(db: unknown): boolean {
  return hasMethods(db, 'query', 'exec', 'sql')
}

export function pgliteDriver(given: unknown): Driver {
  if (!isPGlite(given)) throw wrongKindError('db', 'a PGlite instance', given)
  if (hasMethods(given, 'rollback')) throw transactionAsDbError()
  const db = given as PGlite
  const { dataDir } = db

  /** Takes its turn as a statement would, behind any `db.transaction`. Only one that was begun by hand is then open. */
  async function checkIdle(): Promise<void> {
    await db._checkReady()
    if (await db._runExclusiveTransaction(async () => db.isInTransaction?.())) throw leftOpenError()
  }

  return {
    pool: db,
    poolSize: 1,
    address: dataDir && !dataDir.startsWith('memory://') ? `pglite:${encodeURIComponent(dataDir)}` : undefined,
    borrow: () => ({
      ready: checkIdle(),
      query: async <Row>(statement: SQL) => (await Promise.all([queryOn(db)<Row>(statement), checkIdle()]))[0],
      transaction: (work) =>
        db.transaction(async (tx) => {
          await queryOn(tx)(READ_COMMITTED)
          return work(queryOn(tx))
        }),
      release() {},
      discard() {},
    }),
    queryIn(tx) {
      if (tx === db) return undefined
      if (!isPGlite(tx)) throw wrongKindError('tx', 'a transaction of PGlite', tx)
      if (!hasMethods(tx, 'rollback')) throw otherPoolError()
      return queryOn(tx as Queryable)
    },
  }
}

function queryOn(db: Queryable): Query {
  return async <Row>({ text, values }: SQL) => {
    const options = { parsers: PARSERS, paramTypes: values.map(() => TEXT_OID) }
    return (await db.query(text, values, options)).rows as Row[]
  }
}
