import { type Database, now, sql } from '@meterstone/postgres/internal'

/** If no worker runs, any sample shows it. */
const SAMPLE_SIZE = 1000

/** How old the oldest usage is that no worker has looked at, or 0. */
export async function readUnseenSeconds({ query, schema: s }: Database): Promise<number> {
  const [row] = await query<{ seconds: number | null }>(sql`
    select date_part('epoch', ${now()} - min(at)) as seconds from (
      (select newest_at as at from ${s}.counters where changed order by tenant_key limit ${SAMPLE_SIZE}::integer)
      union all (select at from ${s}.unfolded_events limit ${SAMPLE_SIZE}::integer)
    ) as unseen`)
  return row?.seconds ?? 0
}
