import type { CorrectResult, NewCorrection } from '@meterstone/core'
import type { Database } from '../database/database.js'
import { BY_KEY, type Statements } from '../schema/routine.js'
import { sql } from '../sql/statement.js'
import { PATIENCE } from './count-events.js'
import { storedEventJson } from './stored-event.js'

export const correctRoutine: Statements = (s) => [
  `create or replace function ${s}.correct_event(
  in_host_tx boolean, for_tenant text, for_feature text, new_id text, original_id text, amount numeric
) returns json language plpgsql ${BY_KEY} as $$
declare
  original ${s}.events;
  e ${s}.events;
  remainder numeric;
  usual_timeout text := current_setting('lock_timeout');
begin
  if not in_host_tx then
    perform set_config('lock_timeout', '${PATIENCE}', true);
  end if;

  select * into original from ${s}.events
  where (tenant_key, feature, id) = (for_tenant, for_feature, original_id) and corrects is null;
  remainder := original.quantity - coalesce(
    (select quantity from ${s}.corrected where (tenant_key, feature, id) = (for_tenant, for_feature, original_id)), 0
  );
  -- A host's transaction keeps this lock to its end, so a correction that is bound to fail does not take it.
  if amount <= remainder
    and not exists (select from ${s}.events where (tenant_key, feature, id) = (for_tenant, for_feature, new_id))
  then
    insert into ${s}.corrected as c values (for_tenant, for_feature, original_id, 0)
    on conflict (tenant_key, feature, id) do update set quantity = c.quantity
    returning original.quantity - c.quantity into remainder;
  end if;

  if amount <= remainder then
    insert into ${s}.events (tenant_key, feature, id, quantity, corrects, at, period_start, period_end, period_source)
    values (
      for_tenant, for_feature, new_id, -amount, original_id,
      original.at, original.period_start, original.period_end, original.period_source
    )
    on conflict (tenant_key, feature, id) do nothing
    returning * into e;
    if found then
      perform set_config('lock_timeout', usual_timeout, true);
      update ${s}.corrected set quantity = quantity + amount
      where (tenant_key, feature, id) = (for_tenant, for_feature, original_id);
      perform ${s}.count_events(
        array[(e.tenant_key, e.feature, e.period_start, e.period_end, e.at, e.quantity, e.seq, null, null)::${s}.increment],
        in_host_tx
      );
      return json_build_object('status', 'recorded', 'period', ${storedEventJson('e')} -> 'period');
    end if;
  end if;

  -- Asked last, because the correction that used up the event may be this very one, from another process.
  select * into e from ${s}.events where (tenant_key, feature, id) = (for_tenant, for_feature, new_id);
  return case
    when found then json_build_object('status', 'exists', 'event', ${storedEventJson('e')})
    when remainder is null then json_build_object('status', 'unknown')
    else json_build_object('status', 'exceeds', 'left', trim_scale(remainder)::text)
  end;
exception when lock_not_available then
  if in_host_tx then
    raise;
  end if;
  return json_build_object('status', 'busy');
end $$`,
]

export async function correct(database: Database, correction: NewCorrection, tx?: unknown): Promise<CorrectResult> {
  type Row = { result: string }
  const { tenantKey, feature, id, of, quantity } = correction
  const statement = sql`
    select ${database.schema}.correct_event(
      ${tx !== undefined}::boolean, ${tenantKey}::text, ${feature}::text, ${id}::text, ${of}::text, ${quantity}::text::numeric
    )::text as result`
  const [row] = await (tx !== undefined ? database.queryIn<Row>(tx, statement) : database.query<Row>(statement))
  return JSON.parse((row as Row).result)
}
