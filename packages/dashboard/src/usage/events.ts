import { ConfigError, type Decimal } from '@meterstone/core'
import { show } from '@meterstone/core/internal'
import { type Database, milliseconds, type SQL, sql } from '@meterstone/postgres/internal'

const PAGE_SIZE = 20
/** How many of all tenants' latest events are searched for a page, before the tenant's own are sorted instead. */
const LATEST_EVENTS = 20_000
const LAST_SEQ = String(2n ** 63n - 1n)

export interface RecentEvent {
  seq: string
  id: string
  feature: string
  at: number
  /** Negative in a correction. */
  quantity: Decimal
  corrects: string | null
  /** JSON text. */
  properties: string | null
}

export interface EventPage {
  events: RecentEvent[]
  next: string | null
}

/** A page of a tenant's events and corrections, the last recorded first. */
export async function readEvents(database: Database, tenantKey: string, after?: string): Promise<EventPage> {
  if (after !== undefined && !/^\d{1,18}$/.test(after)) {
    throw new ConfigError('after', `must come from an earlier page, not ${show(after)}`)
  }
  const ours = sql`tenant_key = ${tenantKey}::text`
  const older = sql`select * from ${database.schema}.events where not pruned and seq < ${after ?? LAST_SEQ}::bigint`
  // Events are indexed by identity and by sequence; a third index would slow every write. A busy tenant fills the page
  // from the latest events of all, and any other has few enough of its own to sort.
  const pageOf = (source: SQL): Promise<RecentEvent[]> =>
    database.query(sql`
      select seq::text as seq, id, feature, ${milliseconds('at')} as at, trim_scale(quantity)::text as quantity, corrects,
        properties
      from (${source}) as e where ${ours} order by e.seq desc limit ${PAGE_SIZE + 1}::integer`)
  let rows = await pageOf(sql`${older} order by seq desc limit ${LATEST_EVENTS}::integer`)
  if (rows.length <= PAGE_SIZE) rows = await pageOf(sql`${older} and ${ours} offset 0`)
  const events = rows.slice(0, PAGE_SIZE)
  return { events, next: rows.length > PAGE_SIZE ? (events.at(-1)?.seq ?? null) : null }
}
