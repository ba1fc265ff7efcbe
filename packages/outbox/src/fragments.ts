import type { CounterKey } from '@meterstone/core'
import { instant, type SQL, sql } from '@meterstone/postgres/internal'

// Pieces of SQL that several statements share.

/** Before every clock: the due time of work that has never been tried. */
export const AT_ONCE: SQL = sql.raw(`'-infinity'::timestamptz`)

/** The counter key of the table aliased `alias`. */
export function keyOf(alias: string): SQL {
  return sql.raw(`(${alias}.tenant_key, ${alias}.feature, ${alias}.period_start)`)
}

/** The counter key of rows that were passed in under `alias`, with `COUNTER_COLUMNS`. */
export function givenKeyOf(alias: string): SQL {
  return sql`(${sql.raw(`${alias}.tenant_key, ${alias}.feature`)}, ${instant(`${alias}.period_start`)})`
}

/** Whether the counter aliased `alias` comes after `after`, or true if there is none. */
export function keyAfter(alias: string, after: CounterKey | undefined): SQL {
  if (!after) return sql`true`
  return sql`${keyOf(alias)} > (${after.tenantKey}::text, ${after.feature}::text, ${instant(after.periodStart)})`
}

export function nextMark(s: SQL): SQL {
  return nextValue(s, 'marks')
}

export function nextItemSeq(s: SQL): SQL {
  return nextValue(s, 'item_seqs')
}

/**
 * The first rows of `ordered`, or all of them, by a plan that does not depend on statistics. The inner limit is hidden from
 * the planner, so it walks an index in order where it might have sorted the whole backlog. The outer one shows it how
 * little that costs, so it does not spend half a second compiling the statement.
 */
export function firstRows(count: number | null, ordered: SQL, lock: SQL = sql``): SQL {
  return sql`select * from (${ordered} limit (select ${count}::bigint) ${lock}) as head limit ${count}::bigint`
}

/** Adds the rows of `changes`, which has `destination_id`, `accepted` and `discarded`, to the counts of settled items. */
export function countSettled(s: SQL, changes: SQL): SQL {
  return sql`
    insert into ${s}.settled_counts as counts (destination_id, accepted, discarded)
    select destination_id, sum(accepted), sum(discarded) from (${changes}) as change (destination_id, accepted, discarded)
    group by destination_id having sum(accepted) <> 0 or sum(discarded) <> 0 order by destination_id
    on conflict (destination_id) do update
    set accepted = counts.accepted + excluded.accepted, discarded = counts.discarded + excluded.discarded`
}

/** Each row of `items`, which has `destination_id` and `state`, as a change for `countSettled`. */
export function asSettled(items: string): SQL {
  return sql.raw(`select destination_id, (state = 'accepted')::integer, (state = 'discarded')::integer from ${items}`)
}

function nextValue(s: SQL, sequence: string): SQL {
  return sql`nextval((select tableoid::regclass from ${s}.${sql.raw(sequence)}))`
}
