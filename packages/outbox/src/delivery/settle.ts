import { type Database, now, seconds, sql, storable, table } from '@meterstone/postgres/internal'
import { asSettled, countSettled } from '../fragments.js'
import type { ItemState } from '../item-state.js'
import type { Verdict } from './verdict.js'

export interface Settlement {
  destinationId: number
  claimId: string
  verdicts: readonly (readonly [id: string, verdict: Verdict])[]
  /** Whether the provider gave any item a final answer, which ends its run of failures. */
  answered: boolean
  graceSeconds?: number | undefined
  /** For a takeover: settle only if the claim's worker has shown no life since this beat. */
  ifBeat?: string
}

/** An item that was parked, or accepted late. */
export interface Notable {
  id: string
  tenantKey: string
  state: ItemState
  reason: string | null
}

export interface Settled {
  /** False if the claim had been taken over, or settled already. */
  applied: boolean
  /** Whether this ended a pause. */
  resumed: boolean
  notable: Notable[]
}

/** Ends a claim. It changes only items that are still sending under it: that is the fence. It is safe to repeat. */
export async function settle({ query, schema: s }: Database, settlement: Settlement): Promise<Settled> {
  const { destinationId, claimId, verdicts, answered, graceSeconds, ifBeat = null } = settlement
  const given = table('v', verdicts, {
    seq: ['bigint', ([id]) => id],
    state: ['text', ([, verdict]) => verdict.state],
    attempted: ['boolean', ([, verdict]) => verdict.attempted],
    delay: ['float8', ([, verdict]) => verdict.delaySeconds],
    ref: ['text', ([, { ref }]) => ref && storable(ref)],
    reason: ['text', ([, { reason }]) => reason && storable(reason)],
    kept: ['text', ([, verdict]) => verdict.kept],
  })
  const pastGrace = graceSeconds === undefined ? sql`false` : sql`i.period_end < ${now()} - ${seconds(graceSeconds)}`
  const [row] = await query<Omit<Settled, 'notable'> & { notable: string }>(sql`
    with ended as (
      delete from ${s}.claims where id = ${claimId}::bigint and beat = coalesce(${ifBeat}::bigint, beat) returning id
    ), settled as (
      update ${s}.items i set
        state = v.state,
        ref = v.ref,
        reason = case when v.kept is not null or v.attempted then v.reason else i.reason end,
        due_at = ${now()} + ${seconds('v.delay')},
        settled_at = case when v.state = 'accepted' then ${now()} end,
        late = v.state = 'accepted' and ${pastGrace},
        attempts = i.attempts - (not v.attempted)::integer,
        first_attempt_at = case when v.attempted or i.attempts - 1 > i.void_attempts then i.first_attempt_at end,
        strikes = case when not v.attempted then i.strikes when ${answered}::boolean then 0 else i.strikes + 1 end
      from ${given}
      where i.seq = v.seq and i.claim_id = (select id from ended) and i.state = 'sending'
      returning i.seq, i.destination_id, i.tenant_key, i.state, i.late, v.reason, v.kept
    ), kept as (
      insert into ${s}.item_history (item_seq, at, kind, detail)
      select seq, ${now()}, kept, reason from settled where kept is not null
    ), counted as (${countSettled(s, asSettled('settled'))}),
    recovered as (
      update ${s}.destinations set failing = null, paused_until = null
      where id = ${destinationId}::integer and failing is not null and ${answered}::boolean returning id
    )
    select exists (select from ended) as applied,
      exists (select from recovered join ${s}.destinations d using (id) where d.paused_until is not null) as resumed,
      coalesce(json_agg(json_build_object('id', seq::text, 'tenantKey', tenant_key, 'state', state, 'reason', reason)), '[]')::text as notable
    from settled where late or state in ('unconfirmed', 'rejected')`)
  const { applied, resumed, notable } = row as NonNullable<typeof row>
  return { applied, resumed, notable: JSON.parse(notable) }
}
