import { sql } from '../sql/statement.js'
import { type DrizzleDb, type Query, queryOn } from './driver.js'
import { inPoolTransaction, poolOf } from './node-postgres.js'

/** A process that freezes in the middle of a transaction loses its locks after this long. */
const IDLE_LIMIT = '10s'

/** Runs `work` in a transaction at READ COMMITTED, whatever the session's default, and without JIT, which only slows it. */
export function inTransaction<Result>(db: DrizzleDb, work: (query: Query) => Promise<Result>): Promise<Result> {
  const limited = async (query: Query): Promise<Result> => {
    await query(
      sql`select set_config('idle_in_transaction_session_timeout', ${IDLE_LIMIT}, true), set_config('jit', 'off', true)`,
    )
    return work(query)
  }
  const pool = poolOf(db)
  if (pool) return inPoolTransaction(pool, limited)
  return db.transaction((tx) => limited(queryOn(tx)), { isolationLevel: 'read committed' })
}
