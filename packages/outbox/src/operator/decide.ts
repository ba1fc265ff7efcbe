import { list, now, type Query, type SQL, sql } from '@meterstone/postgres/internal'
import { nextWorkNumber } from '../sql/numbers.js'
import { asSettled, countSettled } from '../sql/settled-totals.js'
import type { Resolvable } from './actions.js'
import type { HistoryEntry } from './read-items.js'

type Locked = Resolvable & { identifier: string; tenantKey: string }

/** How many items one statement locks or changes. */
const STEP_SIZE = 5000

/** Conditions that together select the items with these ids, a step at a time and in sequence order. */
export function inSteps(ids: readonly string[]): SQL[] {
  const sorted = ids.toSorted((a, b) => a.length - b.length || (a < b ? -1 : 1))
  const steps = Math.ceil(sorted.length / STEP_SIZE)
  return Array.from({ length: steps }, (_, step) => withIds(sorted.slice(step * STEP_SIZE, (step + 1) * STEP_SIZE)))
}

function withIds(ids: readonly string[]): SQL {
  return sql`seq = any((select ${list('bigint', ids)})::bigint[])`
}

/** Locks the items with these ids that match `where`, for the rest of the transaction. */
export async function lockItems(
  query: Query,
  s: SQL,
  ids: readonly string[],
  where: SQL = sql`true`,
): Promise<Locked[]> {
  const locked: Locked[] = []
  for (const step of inSteps(ids)) {
    const items = await query<Locked>(sql`
      select seq::text as id, state, late, refused, identifier, tenant_key as "tenantKey"
      from ${s}.items where ${step} and ${where} order by seq for no key update`)
    locked.push(...items)
  }
  return locked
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
    decided as (update ${s}.items set late = false, has_grace = false, ${change} where ${where} returning seq, destination_id, state),
    kept as (
      insert into ${s}.history_entries (item_seq, seq, at, kind, detail)
      select seq, ${nextWorkNumber(s)}, ${now()}, ${kind}::text, ${detail}::text from decided
    )
    ${countSettled(s, counts)}`)
}
