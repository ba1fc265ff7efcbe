import { SQL, StringChunk, sql } from 'drizzle-orm'
import { type DrizzleDb, type Query, queryOn } from './driver.js'

const LEADING_WITH = /^\s*with(\s+recursive)?\b/

/** Runs statements outside a transaction, where they may share a connection. */
export function pooledQueryOn(db: DrizzleDb): Query {
  const query = queryOn(db)
  return (statement) => query(withTextParameter(statement))
}

/**
 * Gives a statement a text parameter, in a CTE that nothing reads. postgres.js sends a statement that has one in two
 * halves. If it pipelines such a statement behind one that has none, PgBouncer gives the server connection away between
 * the halves, and the answer never comes.
 */
function withTextParameter(statement: SQL): SQL {
  const [first, ...rest] = statement.queryChunks
  const text = first instanceof StringChunk ? first.value.join('') : ''
  const opening = LEADING_WITH.exec(text)?.[0]
  const unread = sql`unread as (select ${''}::text)`
  if (opening === undefined) return sql`with ${unread} ${statement}`
  return sql`${sql.raw(opening)} ${unread}, ${new SQL([new StringChunk(text.slice(opening.length)), ...rest])}`
}
