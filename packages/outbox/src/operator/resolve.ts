import { checkOptions } from '@meterstone/core/internal'
import { now, type Query, type SQL, sql } from '@meterstone/postgres/internal'
import { checkChoice } from '../destination.js'
import { AT_ONCE, nextMark } from '../fragments.js'
import { shareRegistry } from '../registry/lock.js'
import { ACTIONS, type Action, checkResolvable } from './actions.js'
import { decide, lockItems, withIds } from './decide.js'
import type { Desk } from './desk.js'
import { isItemId, listOption, textOption } from './input.js'

export async function resolve(
  { database }: Desk,
  itemIds: readonly string[],
  action: Action,
  options: { note: string },
): Promise<{ resolved: number }> {
  const ids = listOption('ids', itemIds)
  checkChoice('action', action, ACTIONS)
  const detail = textOption('note', options?.note)
  checkOptions('options', options, ['note'])

  const s = database.schema
  const chosen = withIds(ids.filter(isItemId))
  await database.transaction(async (query) => {
    // A retirement must see the usage that a reissue puts back.
    await shareRegistry(query, s)
    checkResolvable(ids, await lockItems(query, s, chosen), action)
    await decide(query, s, chosen, changeFor(action), { kind: action, detail })
    if (action === 'reissue') await stageAnew(query, s, chosen)
  })
  return { resolved: ids.length }
}

function changeFor(action: Action): SQL {
  switch (action) {
    case 'accept':
      return sql`state = 'accepted', settled_at = ${now()}`
    case 'resend':
      return sql`state = 'pending', due_at = ${AT_ONCE}, first_attempt_at = null, void_attempts = attempts, strikes = 0`
    case 'reissue':
      return sql`state = 'discarded', settled_at = ${now()}, reissued = true`
    case 'discard':
      return sql`state = 'discarded', settled_at = ${now()}`
  }
}

/** An event goes back in the queue. A window's quantity is uncovered, and so joins its counter's next window. */
async function stageAnew(query: Query, s: SQL, chosen: SQL): Promise<void> {
  await query(sql`
    insert into ${s}.unstaged_events (id, destination_id, due_at, feature, issue, first_seq, size, seqs)
    select ${nextMark(s)}, destination_id, ${AT_ONCE}, feature, issue + 1, event_seq, 1, array[event_seq]
    from ${s}.items where ${chosen} and event_seq is not null order by seq`)
  await query(sql`
    insert into ${s}.progress as p (tenant_key, feature, period_start, destination_id, covered, touched)
    select tenant_key, feature, period_start, destination_id, -sum(quantity), ${nextMark(s)}
    from ${s}.items where ${chosen} and event_seq is null group by 1, 2, 3, 4 order by 1, 2, 3, 4
    on conflict (tenant_key, feature, period_start, destination_id) do update
    set covered = p.covered + excluded.covered, revision = p.revision + 1, due_at = ${AT_ONCE},
      queued = coalesce(p.queued, excluded.touched), touched = excluded.touched`)
}
