import type { Statements } from '../schema/routine.js'

/**
 * How long a statement waits for another transaction that is writing the same event. That transaction may be a host's
 * and stay open for hours, so after this the event is reported as busy, and its batch goes on without it.
 */
export const PATIENCE = '5ms'

/** Counts events that were just inserted, and leaves word of them for the outbox. */
export const countEventsRoutine: Statements = (s) => [
  `create or replace function ${s}.count_events(added ${s}.increment[], in_host_tx boolean) returns void
language plpgsql as $$
begin
  insert into ${s}.new_events (feature, first_seq, seqs)
  select feature, min(event_seq), array_agg(event_seq) from unnest(added) group by feature;

  if in_host_tx then
    insert into ${s}.unfolded (tenant_key, feature, period_start, event_seq, period_end, at, quantity)
    select tenant_key, feature, period_start, event_seq, period_end, at, quantity from unnest(added) where quantity <> 0;
  else
    perform ${s}.add_to_counters(array(select a from unnest(added) as a where quantity <> 0));
  end if;
end $$`,
]
