import { list, now, type Query, type SQL, sql } from '@meterstone/postgres/internal'
import { asSettled, countSettled } from '../fragments.js'
import type { Resolvable } from './actions.js'
import type { HistoryEntry } from './read-items.js'

export function withIds(ids: readonly string[]): SQL {
  return sql`seq = any((select ${list('bigint', ids)})::bigint[])`
}

/** Locks the items that match `where`, for the rest of the transaction. */
export function lockItems(
  query: Query,
  s: SQL,
  where: SQL,
): Promise<(Resolvable & { identifier: string; tenantKey: string })[]> {
  return query(sql`
    select seq::text as id, state, late, refused, identifier, tenant_key as "tenantKey"
    from ${s}.items where ${where} order by seq for no key update`)
}

/** Applies an operator's decision to locked items: makes the `change`, and keeps their history and the counts in step. */
export async function decide(
  query: Query,
  s: SQL,
  where: SQL,
  change: SQL,
  { kind, detail }: Omit<HistoryEntry, 'at'>,
): Promise<void> {
  const counts = sql`select destination_id, -(state = 'accepted')::integer, 0 from before union all ${asSettled('decided')}`
  await query(sql`
    with before as (select destination_id, state from ${s}.items where ${where}),
    decided as (update ${s}.items set late = false, ${change} where ${where} returning seq, destination_id, state),
    kept as (
      insert into ${s}.item_history (item_seq, at, kind, detail) select seq, ${now()}, ${kind}::text, ${detail}::text from decided
    )
    ${countSettled(s, counts)}`)
}
