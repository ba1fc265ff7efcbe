import { type SQL, sql } from '@meterstone/postgres/internal'
import { firstRows } from '../fragments.js'

/**
 * The `seq` of a destination's first items in one state. It is written as a range that only `items_by_state` can give
 * in order: asked plainly, the planner may walk the whole table in search of a state that it takes to be common.
 */
export function seqsInState(s: SQL, destinationId: SQL, state: SQL, limit: number | null, after = '0'): SQL {
  const onShelf = sql`
    select seq from ${s}.items
    where destination_id = ${destinationId} and (shelf, seq) > (${state}, ${after}::bigint) and shelf <= ${state}
      and state <> 'sending'
    order by shelf, seq`
  const claimed = sql`
    select seq from ${s}.items
    where ${state} = 'sending' and state = 'sending' and seq > ${after}::bigint
      and seq = any(array(select unnest(item_seqs) from ${s}.claims where destination_id = ${destinationId}))
    order by seq + 0`
  return sql`(${firstRows(limit, onShelf)}) union all (${firstRows(limit, claimed)})`
}
