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
  const typed = (db as { $client?: { typed?: Typed } }).$client?.typed
  return queryOn(db, typed && ((value) => typed(value, TEXT_OID)))
}
