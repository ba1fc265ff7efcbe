import { type SQL, sql } from '@meterstone/postgres/sql'
import { firstRows } from '../fragments.js'

/**
 * The `seq` of a destination's first items in one state. It is written as a range that only `items_by_state` can give
 * in order: asked plainly, the planner may walk the whole table in search of a state that it takes to be common.
 */
export function seqsInState(s: SQL, destinationId: SQL, state: SQL, limit: number | null, after = '0'): SQL {
  return sql`
    select seq from ${s}.items
    where destination_id = ${destinationId} and (state, seq) > (${state}, ${after}::bigint) and state <= ${state}
    order by state, seq ${firstRows(limit)}`
}
