import { firstRows, type SQL, sql } from '@meterstone/postgres/internal'

/** The `seq` of a destination's first items in one state, or of its first that are `late`, in order. */
export function seqsInState(s: SQL, destinationId: SQL, state: string, limit: number, after = '0'): SQL {
  const items = sql`select seq from ${s}.items where destination_id = ${destinationId}`
  if (state === 'late') return firstRows(limit, sql`${items} and late and seq > ${after}::bigint order by seq`)
  if (state === 'sending') {
    const claimed = sql`array(select unnest(item_seqs) from ${s}.claims where destination_id = ${destinationId})`
    return firstRows(
      limit,
      sql`select seq from ${s}.items where seq = any(${claimed}) and state = 'sending' and seq + 0 > ${after}::bigint order by seq + 0`,
    )
  }
  // A range that only `items_by_state` can give in order: asked plainly, the planner may walk the whole table in search of
  // a state that it takes to be common.
  const wanted = sql`(select ${state}::text)`
  return firstRows(
    limit,
    sql`${items} and (indexed_state, seq) > (${wanted}, ${after}::bigint) and indexed_state <= ${wanted} and state <> 'sending'
      order by indexed_state, seq`,
  )
}
