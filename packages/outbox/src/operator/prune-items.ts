import { type Database, firstRows, instant, key, type SQL, sql } from '@meterstone/postgres/internal'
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
  const items = sql`select seq, settled_at, late from ${s}.items where seq > ${after}::bigint order by seq`
  const [row] = await query<PruneStepResult>(sql`
    with looked as (${firstRows(size, items)}), deleted as (
      delete from ${s}.items where ${chosen} and not ${dryRun}::boolean
      returning seq, ${key()}, destination_id, state, quantity, reissued
    ), forgotten as (
      delete from ${s}.history_entries where item_seq = any(array(select seq from deleted))
    ), totalled as (
      insert into ${s}.progress as p (${key()}, destination_id, pruned_accepted, pruned_discarded)
      select ${key()}, destination_id, ${kept('accepted')}, ${kept('discarded')}
      from deleted where not reissued group by ${key()}, destination_id order by ${key()}, destination_id
      on conflict (${key()}, destination_id) do update
      set pruned_accepted = p.pruned_accepted + excluded.pruned_accepted,
        pruned_discarded = p.pruned_discarded + excluded.pruned_discarded
    )
    select (select count(*) from ${dryRun ? sql`looked where ${old}` : sql`deleted`})::integer as count,
      case when count(*) = ${size}::integer then max(seq)::text end as next
    from looked`)
  return row as PruneStepResult
}
