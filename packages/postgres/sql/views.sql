-- Views are replaced and never dropped, since a host's own views and grants may hang on them.

-- A counter's usage is its own row plus the events from hosts' transactions that are not folded into it yet. Nothing else
-- puts the two together. Both halves have the same types, or the planner could not read them in the order of their keys.
create or replace view @schema.counter_parts as
select @key, period_end, newest_at, used, used_by_events, day, day_used, held, next_lapse, 0 as unfolded
from @schema.counters
union all
select @key, period_end, at, quantity, quantity, (at at time zone 'UTC')::date, quantity, 0::numeric, null, 1
from @schema.unfolded_events;

-- One row for each counter. Give it a key, or a range of keys: a limit does not reach the indexes beneath it.
create or replace view @schema.counter_totals as
select @key,
  least(max(period_end), (
    select cut_at from @schema.period_cuts c
    where (c.tenant_key, c.period_start, c.period_end) = (p.tenant_key, p.period_start, max(p.period_end))
      and p.feature = any (c.features)
    order by cut_at limit 1
  )) as period_end,
  -- Null while it has only had holds.
  max(newest_at) as newest_at,
  sum(used) as used,
  sum(used_by_events) as used_by_events
from @schema.counter_parts p
group by @key;

-- A counter's usage on a UTC day is the sum of its rows here.
create or replace view @schema.day_parts as
select @key, day, used from @schema.counter_days
union all
select @key, day, day_used from @schema.counter_parts where day is not null;

-- The two that hosts may query.

create or replace view @schema.period_usage as
select @key, period_end, trim_scale(used) as used from @schema.counter_totals where @iso_dates;

create or replace view @schema.daily_usage as
select tenant_key, feature, day, trim_scale(sum(used)) as used from @schema.day_parts where @iso_dates
group by tenant_key, feature, day;
