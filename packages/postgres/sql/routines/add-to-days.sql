-- Keeps quantities or levels by UTC day, and within it by quarter of an hour. The caller has the locks of their counters.
create function @schema.add_to_days(increments @schema.increment[]) returns void language plpgsql as $$
begin
  insert into @schema.counter_days as d (@counter, day, dimensions, aggregation, used, newest_at, instants, amounts, has_quarters)
  select @counter, (newest_at at time zone 'UTC')::date as day, max(dimensions)::jsonb, max(aggregation), @combined, max(newest_at),
    array_agg(newest_at), array_agg(used), true
  from (
    select @counter, max(dimensions::text) as dimensions, max(aggregation) as aggregation, @combined as used, max(at) as newest_at
    from (select *, quantity as used, at as newest_at from unnest(increments)) as given
    group by @counter, @quarter(at)
  ) as quarters
  group by @counter, day
  on conflict (@counter, day) do update set
    has_quarters = true,
    newest_at = greatest(d.newest_at, excluded.newest_at),
    used = (
      select @combined
      from (values (d.aggregation, d.newest_at, d.used), (d.aggregation, excluded.newest_at, excluded.used))
        as both_days (aggregation, newest_at, used)
    ),
    (instants, amounts) = (
      select array_agg(newest_at), array_agg(used)
      from (
        select max(newest_at) as newest_at, @combined as used
        from (select d.aggregation) as its, unnest(d.instants || excluded.instants, d.amounts || excluded.amounts) as q (newest_at, used)
        group by @quarter(newest_at)
      ) as quarters
    );
end $$;
