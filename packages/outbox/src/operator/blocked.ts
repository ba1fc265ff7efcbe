import { type SQL, sql } from '@meterstone/postgres/internal'
import { AT_ONCE } from '../sql/due.js'

/** A destination's waiting usage, as `tenant_key` and `blocked_reason`. A tenant may appear more than once. */
export function blockedTenants(s: SQL, destinationId: SQL): SQL {
  const blocked = sql`destination_id = ${destinationId} and blocked_reason is not null`
  return sql`
    select tenant_key, blocked_reason from ${s}.progress where ${blocked}
    union all select tenant_key, blocked_reason from ${s}.event_groups where ${blocked} and due_at > ${AT_ONCE}`
}
