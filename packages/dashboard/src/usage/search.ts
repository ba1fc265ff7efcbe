import type { Decimal } from '@meterstone/core'
import { type Database, type SQL, sql } from '@meterstone/postgres/internal'

const PAGE_SIZE = 50

export interface FoundTenant {
  tenantKey: string
  /** The latest period of each feature. */
  latest: { feature: string; used: Decimal }[]
}

export interface TenantPage {
  tenants: FoundTenant[]
  next: string | null
}

/** A page of the tenants whose keys contain `text`, in any case. One whose key is `text` leads the first page. */
export async function searchTenants({ query, schema: s }: Database, text: string, after = ''): Promise<TenantPage> {
  const keys = (where: SQL): SQL => {
    const from = (table: SQL): SQL =>
      sql`(select distinct tenant_key from ${s}.${table} where ${where} order by tenant_key limit ${PAGE_SIZE + 1}::integer)`
    return sql`${from(sql`counters`)} union ${from(sql`unfolded_events`)}`
  }
  // Under the keys' own collation, lower() knows only ASCII.
  const contains = sql`strpos(lower(tenant_key collate "default"), lower(${text}::text)) > 0`
  const rows = await query<{ tenantKey: string; latest: string }>(sql`
    select tenant_key as "tenantKey", to_json(array(
      select distinct on (feature) json_build_object('feature', feature, 'used', used::text)
      from ${s}.period_usage where tenant_key = found.tenant_key order by feature, period_start desc
    ))::text as latest
    from (
      ${keys(sql`tenant_key = ${text}::text and ${after}::text = ''`)}
      union ${keys(sql`tenant_key > ${after}::text and tenant_key <> ${text}::text and ${contains}`)}
    ) as found
    order by tenant_key <> ${text}::text, tenant_key limit ${PAGE_SIZE + 1}::integer`)
  const tenants = rows.slice(0, PAGE_SIZE).map(({ tenantKey, latest }) => ({ tenantKey, latest: JSON.parse(latest) }))
  return { tenants, next: rows.length > PAGE_SIZE ? (tenants.at(-1)?.tenantKey ?? null) : null }
}
