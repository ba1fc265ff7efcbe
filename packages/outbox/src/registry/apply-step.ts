import { list, type Query, type SQL, sql } from '@meterstone/postgres/internal'
import { backfill } from './backfill.js'
import { type FeatureList, includesAll, listed, union } from './feature-list.js'
import type { Step } from './plan.js'
import { skipStored } from './skip.js'

/** Stores one destination as configured. The caller holds the registry's lock. */
export async function applyStep(query: Query, s: SQL, { configured, stored, startFrom }: Step): Promise<void> {
  const { name, mode, features } = configured
  const before = stored ?? {
    id: await insertDestination(query, s, name, mode),
    features: [],
    followed: [],
    begunNow: [],
  }
  const { id } = before

  let { begunNow } = before
  if (!includesAll(before.features, features)) {
    const added = sql`(${listed(features)} and not ${listed(before.features)})`
    if (startFrom === 'now') {
      // An older release that starts during a deploy drops the feature, and the newer one then says 'now' again.
      await skipStored(query, s, { id, mode }, sql`(${added} and not ${listed(begunNow)})`)
      if (begunNow?.length !== 0)
        await backfill(query, s, { id, mode }, sql`(${added} and ${listed(begunNow)})`, sql`false`)
      begunNow = union(begunNow, features)
    } else {
      await backfill(query, s, { id, mode }, added, sql`(${listed(features)} and not ${listed(before.followed)})`)
    }
  }
  if (!includesAll(features, before.features)) await setAside(query, s, id, features)
  await query(sql`
    update ${s}.destinations
    set name = ${name}::text, features = ${list('text', features)}, followed = ${list('text', union(before.followed, features))},
      begun_now = ${list('text', begunNow)}
    where id = ${id}::integer`)
}

/** A new destination begins with no features, and gains them like any other. */
async function insertDestination(query: Query, s: SQL, name: string, mode: string): Promise<number> {
  const [row] = await query<{ id: number }>(sql`
    insert into ${s}.destinations (name, mode, features, followed) values (${name}::text, ${mode}::text, '{}', '{}') returning id`)
  return (row as { id: number }).id
}

/** Stops staging all but the features `kept`. Their progress stays, in case they are listed again. */
export async function setAside(query: Query, s: SQL, id: number, kept: FeatureList): Promise<void> {
  const dropped = sql`destination_id = ${id}::integer and due_at is not null and not ${listed(kept)}`
  await query(sql`
    update ${s}.progress set due_at = null, queued = null, blocked_reason = null, revision = revision + 1 where ${dropped}`)
  await query(
    sql`update ${s}.unstaged_events set due_at = null, blocked_tenant = null, blocked_reason = null where ${dropped}`,
  )
}
