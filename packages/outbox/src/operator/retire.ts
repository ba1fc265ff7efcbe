import { type Decimal, MeterstoneError } from '@meterstone/core'
import { checkOptions, show } from '@meterstone/core/internal'
import { now, type Query, type SQL, sql } from '@meterstone/postgres/internal'
import { setAside } from '../registry/apply-step.js'
import { listed } from '../registry/feature-list.js'
import { lockRegistry } from '../registry/lock.js'
import type { Stored } from '../registry/stored.js'
import { decide } from './decide.js'
import type { Desk } from './desk.js'
import { textOption } from './input.js'

/** What a destination was still owed when it was retired. */
export interface Retirement {
  /** How many of its items were open. They are now `discarded`, with the note. */
  items: number
  /** For each feature, the quantity in those items and the quantity that was never staged. */
  owed: { feature: string; inItems: Decimal; unstaged: Decimal }[]
}

export async function retire(desk: Desk, name: string, options: { note: string }): Promise<Retirement> {
  const detail = textOption('note', options?.note)
  checkOptions('options', options, ['note'])
  const destination = await desk.find(name)
  const s = desk.database.schema
  const ours = sql`destination_id = ${destination.id}::integer`
  const open = sql`${ours} and state not in ('accepted', 'discarded')`

  return desk.database.transaction(async (query) => {
    await lockRegistry(query, s)
    const retired = await query(sql`
      update ${s}.destinations set retired_at = ${now()}, retired_note = ${detail}::text, failing = null, paused_until = null
      where id = ${destination.id}::integer and retired_at is null returning id`)
    if (retired.length === 0) throw retiredError(name)
    // Staging that is under way either commits before these, or finds its work gone.
    await setAside(query, s, destination.id, [])
    await query(sql`delete from ${s}.unstaged_events where ${ours}`)

    const [locked] = await query<{ items: number }>(
      sql`select count(*)::float8 as items from (select from ${s}.items where ${open} order by seq for no key update) as locked`,
    )
    const owed = await owedTo(query, s, destination)
    await decide(query, s, open, sql`state = 'discarded', due_at = null, settled_at = ${now()}`, {
      kind: 'retire',
      detail,
    })
    return { items: locked?.items ?? 0, owed }
  })
}

export function retiredError(name: string): MeterstoneError {
  return new MeterstoneError(
    'destination_retired',
    `Destination ${show(name)} is retired, so its items can no longer change`,
  )
}

async function owedTo(query: Query, s: SQL, { id, features }: Stored): Promise<Retirement['owed']> {
  const ours = sql`destination_id = ${id}::integer`
  const owed = await query<Retirement['owed'][number]>(sql`
    select feature, trim_scale(sum(in_items))::text as "inItems",
      trim_scale(case when ${listed(features)} then sum(unstaged) else 0 end)::text as unstaged
    from (
      select feature, 0 as in_items, used as unstaged from ${s}.period_usage
      union all select feature, 0, -(skipped + pruned_accepted + pruned_discarded) from ${s}.progress where ${ours}
      union all select feature, case when state in ('accepted', 'discarded') then 0 else quantity end, -quantity
        from ${s}.items where ${ours} and not reissued
    ) as parts
    group by feature order by feature`)
  return owed.filter(({ inItems, unstaged }) => inItems !== '0' || unstaged !== '0')
}
