import { SQL, sql } from 'drizzle-orm'
import { type DrizzleDb, type Query, queryOn } from './driver.js'

const TEXT_OID = 25

type Typed = (value: string | null, oid: number) => unknown

/**
 * Runs statements outside a transaction, where they may share a connection.
 *
 * postgres.js sends a statement in two halves unless it knows the type of every parameter. That costs a round trip, and
 * when it pipelines one behind another statement, PgBouncer gives the server connection away between the halves and the
 * answer never comes. So it is told that they are all text, which each statement casts anyway.
 */
export function pooledQueryOn(db: DrizzleDb): Query {
  const query = queryOn(db)
  const typed = (db as { $client?: { typed?: Typed } }).$client?.typed
  return typed ? (statement) => query(withTextParameters(statement, typed)) : query
}

function withTextParameters(statement: SQL, typed: Typed): SQL {
  return new SQL(
    statement.queryChunks.map((chunk: unknown) => {
      if (chunk instanceof SQL) return withTextParameters(chunk, typed)
      if (chunk === null) return sql.param(typed(null, TEXT_OID))
      return typeof chunk === 'object' ? (chunk as SQL) : sql.param(typed(String(chunk), TEXT_OID))
    }),
  )
}
