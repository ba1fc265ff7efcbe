import { type Database, now, type SQL, sql } from '@meterstone/postgres/internal'
import { dueAgain } from '../delivery/claim.js'
import { AT_ONCE } from '../fragments.js'

/** What there is to do for one destination. */
export interface DestinationOutlook {
  id: number
  toStage: boolean
  fresh: boolean
  dueAgain: boolean
  /** Whether any item that was claimed before is pending, due or not. */
  anyAttempted: boolean
  failing: string | null
  paused: boolean
  pauseOver: boolean
}

export interface Outlook {
  toCollect: boolean
  anyClaims: boolean
  destinations: DestinationOutlook[]
}

/** All that an idle worker asks: one statement, which looks at the head of each queue and writes nothing. */
export async function peek({ query, schema: s }: Database, ceiling: string | undefined): Promise<Outlook> {
  // With `exists`, stale statistics can make the planner scan a table for the row that is not there.
  const any = (table: string, where: SQL, indexOrder: string): SQL =>
    sql`((select 1 from ${s}.${sql.raw(table)} where ${where} order by ${sql.raw(indexOrder)} limit 1) is not null)`
  const ours = sql`destination_id = d.id`
  const stageable = sql`${ours} and due_at <= ${now()}`
  const [row] = await query<Omit<Outlook, 'destinations'> & { destinations: string }>(sql`
    select
      ${any('counters', sql`changed`, 'tenant_key, feature')} or ${any('new_events', sql`true`, 'first_seq')}
        or ${any('unfolded', sql`true`, 'tenant_key')} as "toCollect",
      ${any('claims', sql`true`, 'id')} as "anyClaims",
      coalesce(json_agg(outlook), '[]')::text as destinations
    from (
      select id, failing, paused_until is not null as paused, coalesce(paused_until <= ${now()}, false) as "pauseOver",
        ${any('progress', stageable, 'due_at')} or ${any('unstaged_events', stageable, 'due_at')} as "toStage",
        ${any('items', sql`${ours} and due_at = ${AT_ONCE}`, 'tenant_key, seq')} as fresh,
        ${any('items', sql`${ours} and ${dueAgain(ceiling)}`, 'due_at')} as "dueAgain",
        paused_until is not null and ${any('items', sql`${ours} and due_at > ${AT_ONCE}`, 'due_at')} as "anyAttempted"
      from ${s}.destinations d where retired_at is null
    ) as outlook`)
  const { toCollect, anyClaims, destinations } = row as NonNullable<typeof row>
  return { toCollect, anyClaims, destinations: JSON.parse(destinations) }
}
