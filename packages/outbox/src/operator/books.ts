import type { CounterKey, Decimal } from '@meterstone/core'
import { type Database, instant, milliseconds, type SQL, sql } from '@meterstone/postgres/internal'
import { firstRows, keyAfter, keyOf } from '../fragments.js'
import { ITEM_STATES, type ItemState } from '../item-state.js'
import { listed } from '../registry/feature-list.js'
import type { Stored } from '../registry/stored.js'
import { blockedTenants } from './blocked.js'

/** One counter's books for one destination: counted = skipped + unstaged + the quantities in the six states. */
export interface Books extends Record<ItemState, Decimal> {
  counted: Decimal
  /** Left out by `startFrom: 'now'`. */
  skipped: Decimal
  /** Negative while a correction waits for later usage to be set against. */
  unstaged: Decimal
  /** The part of `accepted` that came too late for its invoice. */
  late: Decimal
}

export interface BooksRow extends Books, CounterKey {
  periodEnd: number
  /** Whether any of its items is parked or late. Their quantities could cancel out. */
  anyStuck: boolean
  /** Whether its tenant has usage that waits for the payload hook. */
  blocked: boolean
}

export interface BooksQuery {
  destination: Stored
  fromMs: number | undefined
  toMs: number | undefined
  tenantKey: string | undefined
  after: CounterKey | undefined
  limit: number
}

/** The books of the next counters whose periods overlap the range, all from one snapshot. */
export function readBooks({ transaction, schema: s }: Database, request: BooksQuery): Promise<BooksRow[]> {
  const { destination, fromMs, toMs, tenantKey, after, limit } = request
  const filters = [
    listed(destination.followed),
    keyAfter('c', after),
    ...(fromMs === undefined ? [] : [sql`period_end > ${instant(fromMs)}`]),
    ...(toMs === undefined ? [] : [sql`period_start < ${instant(toMs)}`]),
    ...(tenantKey === undefined ? [] : [sql`tenant_key = ${tenantKey}::text`]),
  ]
  const total = (parts: readonly string[], as: string): SQL =>
    sql.raw(`trim_scale(coalesce(sum(quantity) filter (where part in ('${parts.join("', '")}')), 0))::text as ${as}`)
  const totals = [...ITEM_STATES, 'counted', 'skipped', 'late'].map((part) =>
    total(part === 'accepted' ? ['accepted', 'late'] : [part], part),
  )
  const counters = sql`
    select * from ${s}.counters c where newest_at is not null and ${sql.join(filters, ' and ')}
    order by tenant_key, feature, period_start`
  // The parts are stacked and grouped rather than joined, which costs the same under any plan.
  const statement = sql`
    with page as (${firstRows(limit, counters)}),
    parts (tenant_key, feature, period_start, period_end, part, quantity) as (
      select tenant_key, feature, period_start, period_end, 'counted',
        used + (select coalesce(sum(quantity), 0) from ${s}.unfolded u where ${keyOf('u')} = ${keyOf('page')})
      from page
      union all
      select tenant_key, feature, period_start, null, kept.* from page, lateral (
        select skipped, pruned_accepted, pruned_discarded from ${s}.progress p
        where ${keyOf('p')} = ${keyOf('page')} and destination_id = ${destination.id}::integer limit 1
      ) as p, lateral (values ('skipped', skipped), ('accepted', pruned_accepted), ('discarded', pruned_discarded)) as kept
      union all
      select i.* from (select distinct tenant_key from page) as tenant, lateral (
        select tenant_key, feature, period_start, null::timestamptz, case when late then 'late' else state end, sum(quantity)
        from ${s}.items
        where tenant_key = tenant.tenant_key and destination_id + 0 = ${destination.id}::integer and not reissued
        group by 1, 2, 3, 5
      ) as i
    )
    select tenant_key as "tenantKey", feature, ${milliseconds('period_start')} as "periodStart",
      ${milliseconds('max(period_end)')} as "periodEnd", ${sql.join(totals, ', ')},
      trim_scale(sum(case when part = 'counted' then quantity else -quantity end))::text as unstaged,
      bool_or(part in ('unconfirmed', 'rejected', 'late')) as "anyStuck",
      tenant_key in (select tenant_key from (${blockedTenants(s, sql`${destination.id}::integer`)}) as waiting) as blocked
    from parts group by tenant_key, feature, period_start having bool_or(part = 'counted')
    order by tenant_key, feature, period_start`
  return transaction((query) => query<BooksRow>(statement))
}
