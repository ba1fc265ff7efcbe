import { feed, key, keyInJson, list, now, type Query, type SQL, sql } from '@meterstone/postgres/internal'
import { nextWorkNumber } from '../sql/numbers.js'
import { type FeatureSet, inSet, listed } from './feature-list.js'

/**
 * When a destination gains features, their stored usage has to be queued or skipped. That may be millions of rows, so it is
 * noted as a catch-up, which a worker walks through in steps.
 *
 * - `replay` walks the events, and queues them.
 * - `queue` walks the counters, and queues them.
 * - `skip` walks the counters, and marks their usage as not for this destination.
 * - `hand_over` does the same, but for the usage that a retired destination never got.
 */
export type CatchUpKind = 'replay' | 'queue' | 'skip' | 'hand_over'

export interface NewCatchUp {
  kind: CatchUpKind
  features: FeatureSet
  /** The destination that has items of those features already, if any: this one, or the one that hands over. */
  itemsOf?: number | undefined
}

export async function addCatchUp(
  query: Query,
  s: SQL,
  destinationId: number,
  { kind, features, itemsOf }: NewCatchUp,
): Promise<void> {
  const waitingSince = sql`
    select ${now()} from (${feed.declaredFeatures(s)}) as declared (feature)
    where ${kind !== 'skip'}::boolean and has_counters and ${inSet(features)} limit 1`
  await query(sql`
    insert into ${s}.catch_ups (id, destination_id, kind, features, except_features, items_of, waiting_since)
    values (
      ${nextWorkNumber(s)}, ${destinationId}::integer, ${kind}::text, ${list('text', features.only)},
      ${list('text', features.except)}, ${itemsOf ?? null}::integer, (${waitingSince})
    )`)
}

/** Whether the destination has yet to skip some usage, and so must stage none. */
export function isSkipping(s: SQL, destinationId: number): SQL {
  return sql`exists (
    select from ${s}.catch_ups where destination_id = ${destinationId}::integer and kind in ('skip', 'hand_over')
  )`
}

/**
 * Whether a catch-up `u` that matches `which` has yet to reach the event aliased `event`. Such an event is not handed out,
 * and each step hands out all new events first. So each is the catch-up's or the feed's, and never both.
 */
export function awaitsCatchUp(s: SQL, which: SQL, event: string): SQL {
  const e = sql.raw(event)
  return sql`exists (
    select from ${s}.catch_ups u
    where ${which} and ${listed('u.features', `${event}.feature`)}
      and ${e}.feature <> all(u.except_features)
      and case u.kind
        when 'queue' then false
        when 'replay'
          then (${e}.tenant_key, ${e}.feature, ${e}.id) > (u.reached ->> 'tenantKey', u.reached ->> 'feature', u.reached ->> 'id')
        else (${key(event)}) > (${keyInJson('u.reached')})
      end is not false
  )`
}
