import { type SQL, sql } from '../sql/statement.js'
import type { Query } from './driver.js'

export const BEGIN: SQL = sql`begin isolation level read committed`
export const COMMIT: SQL = sql`commit`
const ROLLBACK = sql`rollback`

/** A process that freezes in the middle of a transaction loses its locks after 10 seconds. JIT only slows our work. */
export const TRANSACTION_SETTINGS: SQL = sql`
  select set_config('idle_in_transaction_session_timeout', '10s', true), set_config('jit', 'off', true)`

/** Runs `work` between `begin` and `commit`. The libraries' own ways leak or crash when a connection is cut. */
export async function beginAndCommit<Result>(query: Query, work: () => Promise<Result>): Promise<Result> {
  await query(BEGIN)
  let result: Result
  try {
    result = await work()
  } catch (error) {
    // If this fails too, the connection is discarded, which rolls back as well.
    await query(ROLLBACK).catch(() => {})
    throw error
  }
  await query(COMMIT)
  return result
}
