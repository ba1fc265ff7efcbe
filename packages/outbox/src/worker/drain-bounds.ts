import { type SQL, sql } from '@meterstone/postgres/internal'

/** What one `drain()` covers. Under `start()` there are no bounds, and due times decide. */
export interface DrainBounds {
  /** A work number drawn as it began. What was queued or tried later is left, so each thing is tried once and it ends. */
  cutoff: string
  tenantKey: string | undefined
}

/** Whether a row, whose work number is in `column`, is within the bounds. */
export function withinBounds(bounds: DrainBounds | undefined, column: string): SQL {
  return bounds ? sql`${sql.raw(column)} < ${bounds.cutoff}::bigint and ${ofDrainedTenant(bounds)}` : sql`true`
}

export function ofDrainedTenant(bounds: DrainBounds | undefined): SQL {
  return bounds?.tenantKey === undefined ? sql`true` : sql`tenant_key = ${bounds.tenantKey}::text`
}
