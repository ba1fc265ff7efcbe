import { sql } from 'drizzle-orm'
import { type DrizzleDb, type Query, queryOn } from './driver.js'

/** A process that freezes in the middle of a transaction loses its locks after this long. */
const IDLE_LIMIT = '10s'

/** Runs `work` in a transaction at READ COMMITTED, whatever the session's default. */
export function inTransaction<Result>(db: DrizzleDb, work: (query: Query) => Promise<Result>): Promise<Result> {
  return db.transaction(
    async (tx) => {
      const query = queryOn(tx)
      await query(sql`select set_config('idle_in_transaction_session_timeout', ${IDLE_LIMIT}, true)`)
      return work(query)
    },
    { isolationLevel: 'read committed' },
  )
}
