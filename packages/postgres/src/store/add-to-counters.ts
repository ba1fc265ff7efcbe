import type { Statements } from '../schema/routine.js'

/** Adds `rows` to their counters, one row to each. */
export const upsertCounters = (s: string, rows: string): string => `
    insert into ${s}.counters as c
      (tenant_key, feature, period_start, period_end, newest_at, used, evented, held, next_lapse, day, day_used, changed)
    ${rows}
    on conflict (tenant_key, feature, period_start) do update set
      period_end = case
        when excluded.newest_at > c.newest_at then excluded.period_end
        else greatest(c.period_end, excluded.period_end) end,
      newest_at = greatest(c.newest_at, excluded.newest_at),
      used = c.used + excluded.used,
      evented = c.evented + excluded.evented,
      held = c.held + excluded.held,
      next_lapse = case when c.held + excluded.held > 0 then least(c.next_lapse, excluded.next_lapse) end,
      day = coalesce(excluded.day, c.day),
      day_used = case when excluded.day <> c.day then excluded.day_used else c.day_used + excluded.day_used end,
      changed = c.changed or excluded.changed`

const TOTALS = `select tenant_key, feature, period_start, max(period_end), max(at), sum(quantity),
      coalesce(sum(quantity) filter (where event_seq is not null), 0), coalesce(sum(held), 0), min(lapses_at),
      max(day), coalesce(sum(quantity) filter (where day = last_day), 0), max(at) is not null
    from dated
    group by tenant_key, feature, period_start
    order by tenant_key, feature, period_start`

const addToDay = (s: string, rows: string): string => `
    insert into ${s}.counter_days as d (tenant_key, feature, period_start, day, used)
    ${rows}
    on conflict (tenant_key, feature, day, period_start) do update set used = d.used + excluded.used`

/**
 * The one place that writes several counters, and so takes their locks in key order. A counter's days are written only
 * under its lock. An increment without `at` changes only what is held.
 */
export const addToCountersRoutine: Statements = (s) => [
  `create or replace function ${s}.add_to_counters(increments ${s}.increment[]) returns void language plpgsql as $$
declare
  written bigint;
begin
  with dated as (
    select *, (at at time zone 'UTC')::date as day,
      (max(at) over (partition by tenant_key, feature, period_start) at time zone 'UTC')::date as last_day
    from unnest(increments)
  ), counted as (${upsertCounters(s, TOTALS)}
    returning 1
  ), earlier_days as (${addToDay(
    s,
    'select tenant_key, feature, period_start, day, sum(quantity) from dated where day < last_day group by 1, 2, 3, 4',
  )}
  )
  select count(*) into written from counted;
end $$`,

  `create or replace function ${s}.put_day_aside() returns trigger language plpgsql as $$
begin${addToDay(s, 'values (old.tenant_key, old.feature, old.period_start, old.day, old.day_used)')};
  return null;
end $$`,
  `create or replace trigger put_day_aside after update of day on ${s}.counters
for each row when (old.day <> new.day) execute function ${s}.put_day_aside()`,
]
