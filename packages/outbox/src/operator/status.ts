import { now, type SQL, sql } from '@meterstone/postgres/internal'
import type { ItemState } from '../item-state.js'
import { blockedTenants } from './blocked.js'
import type { Desk } from './desk.js'
import { seqsInState } from './in-state.js'

/** How many items a destination has in each state. `accepted` and `discarded` include those that were pruned. */
export interface DestinationStatus extends Record<ItemState, number> {
  /** Tenants whose usage waits for the payload hook. */
  blocked: number
  /** Items that were accepted too late for their invoice. */
  late: number
  /** How long ago the oldest pending item was staged, or 0. */
  oldestPendingSeconds: number
}

/** The answer of `status()`. */
export interface Status {
  destinations: Record<string, DestinationStatus>
}

const EMPTY: DestinationStatus = {
  pending: 0,
  sending: 0,
  accepted: 0,
  unconfirmed: 0,
  rejected: 0,
  discarded: 0,
  blocked: 0,
  late: 0,
  oldestPendingSeconds: 0,
}

export async function status({ database, configured, stored }: Desk): Promise<Status> {
  await stored()
  const s = database.schema
  const inState = (state: ItemState, limit: number | null): SQL =>
    seqsInState(s, sql`d.id`, sql.raw(`'${state}'`), limit)
  const count = (rows: SQL): SQL => sql`(select count(*) from (${rows}) as counted)::float8`
  const statement = sql`
    select d.name,
      ${count(inState('pending', null))} as pending,
      ${count(inState('sending', null))} as sending,
      coalesce(c.accepted, 0)::float8 as accepted,
      ${count(inState('unconfirmed', null))} as unconfirmed,
      ${count(inState('rejected', null))} as rejected,
      coalesce(c.discarded, 0)::float8 as discarded,
      ${count(sql`select distinct tenant_key from (${blockedTenants(s, sql`d.id`)}) as blocked`)} as blocked,
      ${count(sql`select from ${s}.items where destination_id = d.id and late`)} as late,
      greatest(0, (
        select date_part('epoch', ${now()} - staged_at) from ${s}.items where seq = (${inState('pending', 1)})
      )) as "oldestPendingSeconds"
    from ${s}.destinations d left join ${s}.settled_counts c on c.destination_id = d.id order by d.id`
  const rows = await database.transaction((query) => query<DestinationStatus & { name: string }>(statement))
  return {
    destinations: Object.fromEntries([
      ...configured.map(({ name }) => [name, { ...EMPTY }]),
      ...rows.map(({ name, ...counts }) => [name, counts]),
    ]),
  }
}
