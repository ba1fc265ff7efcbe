import { type SQL, sql } from '@meterstone/postgres/internal'

/** Adds the rows of `changes`, which has `destination_id`, `accepted` and `discarded`, to the counts of settled items. */
export function countSettled(s: SQL, changes: SQL): SQL {
  return sql`
    insert into ${s}.settled_totals as counts (destination_id, accepted, discarded)
    select destination_id, sum(accepted), sum(discarded) from (${changes}) as change (destination_id, accepted, discarded)
    group by destination_id having sum(accepted) <> 0 or sum(discarded) <> 0 order by destination_id
    on conflict (destination_id) do update
    set accepted = counts.accepted + excluded.accepted, discarded = counts.discarded + excluded.discarded`
}

/** Each row of `items`, which has `destination_id` and `state`, as a change for `countSettled`. */
export function asSettled(items: string): SQL {
  return sql.raw(`select destination_id, (state = 'accepted')::integer, (state = 'discarded')::integer from ${items}`)
}
