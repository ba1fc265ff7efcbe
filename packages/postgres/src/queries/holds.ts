import type { Decimal } from '@meterstone/core'
import type { Database } from '../database/database.js'
import { sql } from '../sql/statement.js'
import { milliseconds, now } from '../sql/time.js'
import { belongsTo } from './conditions.js'
import { checkQuery } from './options.js'

/** The options of `holds`. */
export interface HoldsOptions {
  tenantKey: string
  feature?: string | undefined
}

/** A tenant's live holds on one feature, added up, since a busy tenant may have thousands. */
export interface LiveHolds {
  feature: string
  count: number
  held: Decimal
  /** When the first of them lapses, unless it is renewed. */
  nextLapse: Date
}

export async function readHolds({ query, schema }: Database, options: HoldsOptions): Promise<LiveHolds[]> {
  checkQuery(options, ['feature'], ['tenantKey'])
  const rows = await query<Omit<LiveHolds, 'nextLapse'> & { nextLapse: number }>(sql`
    select feature, count(*)::integer as count, trim_scale(sum(quantity))::text as held,
      ${milliseconds('min(expires_at)')} as "nextLapse"
    from ${schema}.holds where kind = 'total' and ${belongsTo(options)} and expires_at > ${now()}
    group by feature order by feature`)
  return rows.map((row) => ({ ...row, nextLapse: new Date(row.nextLapse) }))
}
