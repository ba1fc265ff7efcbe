import type { Aggregation } from '@meterstone/core'
import type { Database } from '../database/database.js'
import { sql } from '../sql/statement.js'

/** A feature that a meter has declared, or that has usage. */
export interface StoredFeature {
  feature: string
  /** That of its usage, or null before it has any. */
  aggregation: Aggregation | null
  /** Those of the meter that declared it last, or null if none has. */
  dimensions: string[] | null
}

export async function readFeatures({ query, schema }: Database): Promise<StoredFeature[]> {
  const rows = await query<Omit<StoredFeature, 'dimensions'> & { dimensions: string | null }>(
    sql`select name as feature, aggregation, to_json(dimensions)::text as dimensions from ${schema}.features order by name`,
  )
  return rows.map((row) => ({ ...row, dimensions: JSON.parse(row.dimensions ?? 'null') }))
}
