import { type Database, firstRows, instant, key, type SQL, sql } from '@meterstone/postgres/internal'
import { addToProgress } from '../sql/progress.js'
import type { PruneStep, PruneStepResult } from './prune.js'

/** Looks at the next `size` items after `after`, and deletes those that settled before `beforeMs`, keeping their totals. */
export async function pruneItems(
  { query, schema: s }: Database,
  { beforeMs, size, dryRun }: PruneStep,
  after = '0',
): Promise<PruneStepResult> {
  const old = sql`settled_at < ${instant(beforeMs)} and not late`
  const chosen = sql`seq = any(array(select seq from looked where ${old})) and ${old}`
  const kept = (state: string): SQL => sql`coalesce(sum(quantity) filter (where state = ${state}::text), 0)`
  const totals = { pruned_accepted: kept('accepted'), pruned_discarded: kept('discarded') }
  const items = sql`select seq, settled_at, late from ${s}.items where seq > ${after}::bigint order by seq`
  const [row] = await query<PruneStepResult>(sql`
    with looked as (${firstRows(size, items)}), deleted as (
      delete from ${s}.items where ${chosen} and not ${dryRun}::boolean
      returning seq, ${key()}, destination_id, dimensions, state, quantity, reissued
    ), forgotten as (
      delete from ${s}.history_entries where item_seq = any(array(select seq from deleted))
    ), totalled as (${addToProgress(s, sql`select * from deleted where not reissued`, totals)})
    select (select count(*) from ${dryRun ? sql`looked where ${old}` : sql`deleted`})::integer as count,
      case when count(*) = ${size}::integer then max(seq)::text end as next
    from looked`)
  return row as PruneStepResult
}
