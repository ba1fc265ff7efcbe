import { type SQL, sql } from './statement.js'

/**
 * The first rows of `ordered`, or all of them, by a plan that does not depend on statistics. The inner limit is hidden from
 * the planner, so it walks an index in order where it might have sorted the whole backlog. The outer one shows it how
 * little that costs, so it does not spend half a second compiling the statement.
 */
export function firstRows(count: number | null, ordered: SQL, lock: SQL = sql``): SQL {
  return sql`select * from (${ordered} limit (select ${count}::bigint) ${lock}) as head limit ${count}::bigint`
}
