import { type Zone, zoneNamed } from './zone.js'

/** One value for all tenants, or a synchronous function that gives each tenant's own. */
export type PerTenant<Tenant, Value> = Value | ((tenant: Tenant) => Value)

/** A fixed zone is checked at once, and a tenant's own whenever it is read. */
export function zoneOption<Tenant>(timeZone: PerTenant<Tenant, string>): (tenant: Tenant) => Zone {
  if (typeof timeZone === 'function') return (tenant) => zoneNamed(timeZone(tenant))
  const zone = zoneNamed(timeZone)
  return () => zone
}
