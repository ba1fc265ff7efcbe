import { ConfigError, type Decimal, show } from '@meterstone/core'
import { type Database, milliseconds, sql } from '@meterstone/postgres/sql'

const PAGE_SIZE = 20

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
  const rows = await database.query<RecentEvent>(sql`
    select seq::text as seq, id, feature, ${milliseconds('at')} as at, trim_scale(quantity)::text as quantity, corrects,
      properties
    from ${database.schema}.events e
    where tenant_key = ${tenantKey}::text and not pruned and ${after ? sql`seq < ${after}::text::bigint` : sql`true`}
    order by e.seq desc limit ${PAGE_SIZE + 1}::integer`)
  const events = rows.slice(0, PAGE_SIZE)
  return { events, next: rows.length > PAGE_SIZE ? (events.at(-1)?.seq ?? null) : null }
}
