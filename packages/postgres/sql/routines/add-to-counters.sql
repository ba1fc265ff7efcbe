-- The one place that writes several counters, and so takes their locks in key order. A counter's row holds the day that
-- was last written, so that most writes touch one row and not two. Its other days are written only under its lock.
create function @schema.add_to_counters(increments @schema.increment[], now_at timestamptz) returns void
language plpgsql as $$
declare
  opened @schema.increment[];
begin
  with dated as (
    select *, (at at time zone 'UTC')::date as day, (max(at) over (partition by @key) at time zone 'UTC')::date as last_day
    from unnest(increments)
  ), written as (
    insert into @schema.counters as c
      (@key, period_end, newest_at, used, used_by_events, held, next_lapse, day, day_used, changed, changed_at)
    select @key, max(period_end), max(at), sum(quantity), coalesce(sum(quantity) filter (where event_seq is not null), 0),
      coalesce(sum(held), 0), min(lapses_at), max(day), coalesce(sum(quantity) filter (where day = last_day), 0),
      max(at) is not null, now_at
    from dated
    group by @key
    order by @key
    on conflict (@key) do update set
      period_end = case
        when excluded.newest_at > c.newest_at then excluded.period_end
        else greatest(c.period_end, excluded.period_end) end,
      newest_at = greatest(c.newest_at, excluded.newest_at),
      used = c.used + excluded.used,
      used_by_events = c.used_by_events + excluded.used_by_events,
      held = c.held + excluded.held,
      next_lapse = case when c.held + excluded.held > 0 then least(c.next_lapse, excluded.next_lapse) end,
      previous_day = c.day,
      previous_day_used = c.day_used,
      day = coalesce(excluded.day, c.day),
      day_used = case when excluded.day <> c.day then excluded.day_used else c.day_used + excluded.day_used end,
      changed = c.changed or excluded.changed,
      changed_at = case when c.changed then least(c.changed_at, now_at) else now_at end
    returning @key, period_end, newest_at, day, previous_day, previous_day_used
  ), put_aside as (
    insert into @schema.counter_days as d (@key, day, used)
    select @key, day, sum(used)
    from (
      select @key, previous_day as day, previous_day_used as used from written where previous_day <> day
      union all
      select @key, day, quantity from dated where day < last_day
    ) as other_days
    group by @key, day
    on conflict (@key, day) do update set used = d.used + excluded.used
  )
  select array(select @schema.new_increment(@key, period_end, newest_at) from written where previous_day_used is null)
  into opened;

  if cardinality(opened) > 0 then
    perform @schema.open_counters(opened, now_at);
  end if;
end $$;
