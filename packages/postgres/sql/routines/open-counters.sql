-- For totals that were just made. Where two periods of a tenant's feature overlap, the earlier was cut short, and either
-- may be the new one. That is, unless it was used after the later began and one of them is over: then a late event was only
-- placed by a source that has forgotten the period. Nor is an earlier one cut that is first used well after the later began:
-- it is the current period of a cycle that was edited. Ten minutes allow for a process that has yet to hear of a real cut.
create function @schema.open_counters(opened @schema.increment[], now_at timestamptz) returns void language plpgsql as $$
begin
  insert into @schema.period_cuts as p (tenant_key, period_start, period_end, cut_at, features, changed)
  select o.tenant_key, earlier.period_start, known_end, earlier.cut_at, array_agg(distinct sharing), true
  from unnest(opened) as o
  cross join lateral (
    (
      select c.period_start, c.period_end, c.newest_at, o.period_start as cut_at, o.period_end as next_end
      from @schema.counters c
      where c.kind = 'total' and c.tenant_key = o.tenant_key and c.feature = o.feature and c.period_start < o.period_start
      order by c.period_start desc limit 1
    ) union all (
      select o.period_start, o.period_end, o.at, later.*
      from (
        select c.period_start, c.period_end from @schema.counters c
        where c.kind = 'total' and c.tenant_key = o.tenant_key and c.feature = o.feature and c.period_start > o.period_start
        order by c.period_start limit 1
      ) as later
      where coalesce(o.at, now_at) < later.period_start + interval '10 minutes'
    )
  ) as earlier
  cross join lateral (values (earlier.period_end), (earlier.cut_at)) as ends (known_end)
  cross join unnest(o.feature || (select declared_with from @schema.features where name = o.feature)) as sharing
  where earlier.cut_at < earlier.period_end
    and (earlier.newest_at > earlier.cut_at and least(earlier.period_end, earlier.next_end) <= now_at) is not true
  group by 1, 2, 3, 4
  order by 1, 2, 3, 4
  on conflict (tenant_key, period_start, period_end, cut_at) do update
  set features = array(select distinct unnest(p.features || excluded.features)), changed = true
  where not p.features @> excluded.features;

  insert into @schema.features (name, has_counters)
  select feature, true
  from (select distinct feature from unnest(opened)) as o
  where (select has_counters from @schema.features where name = o.feature) is not true
  order by feature
  on conflict (name) do update set has_counters = true;
end $$;
