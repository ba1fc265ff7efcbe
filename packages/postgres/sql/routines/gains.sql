-- What levels and unique values add to their counters, whose locks the caller has. They count in the order given, since
-- what each one adds decides whether that is billed.

-- Levels are ranked as pairs: a latest one by its instant and then its height, and a peak by its height alone.
create function @schema.rank_of(aggregation text, instant timestamptz, level numeric) returns numeric[]
language sql stable as $$
  select array[case when aggregation = 'latest' then coalesce(extract(epoch from instant), -1e18) else 0 end, level]
$$;

create function @schema.gains_of_levels(levels @schema.increment[]) returns @schema.increment[] language plpgsql as $$
declare
  gains @schema.increment[];
begin
  if cardinality(levels) = 0 then
    return levels;
  end if;

  select array(
    select @schema.new_increment(
      @key, period_end, at, level - coalesce(lag(level) over (partition by @key order by ordinality), stored),
      aggregation => aggregation, delivered_as => delivered_as
    )
    from (
      select l.*, c.used as stored, (greatest(
        @schema.rank_of(l.aggregation, c.level_at, c.used),
        max(@schema.rank_of(l.aggregation, l.at, l.value::numeric)) over (partition by @key(l) order by ordinality)
      ))[2] as level
      from unnest(levels) with ordinality as l cross join lateral (
        select c.used, (
          select d.newest_at from @schema.counter_days d
          where (@counter(d)) = (@counter(l)) and day >= (l.period_start at time zone 'UTC')::date order by day desc limit 1
        ) as level_at
        from @schema.counters c where (@counter(c)) = (@counter(l)) offset 0
      ) as c
    ) as running
  ) into gains;

  perform @schema.add_to_days(array(
    select @schema.new_increment(@key, period_end, at, value::numeric, aggregation => aggregation) from unnest(levels)
  ));
  return gains;
end $$;

-- A value counts one at its earliest instant, so a late one may move that from another day.
create function @schema.gains_of_values(given @schema.increment[]) returns @schema.increment[] language plpgsql as $$
declare
  gains @schema.increment[];
begin
  if cardinality(given) = 0 then
    return given;
  end if;

  with earliest as (
    select g.*, known.first_at
    from (
      select @key, value, max(period_end) as period_end, min(at) as at, (array_agg(delivered_as order by ordinality))[1] as delivered_as
      from unnest(given) with ordinality group by @key, value
    ) as g
    left join lateral (
      select first_at from @schema.unique_values v where (@key(v), v.value) = (@key(g), g.value) offset 0
    ) as known on true
    where (known.first_at <= g.at) is not true
      and not (select values_pruned from @schema.counters c where kind = 'total' and (@key(c)) = (@key(g)))
  ), kept as (
    insert into @schema.unique_values (@key, value, first_at) select @key, value, at from earliest
    on conflict (@key, value) do update set first_at = excluded.first_at
  )
  select array(
    select @schema.new_increment(@key, period_end, change.at, change.quantity, aggregation => 'unique', delivered_as => delivered_as)
    from earliest cross join lateral (values (earliest.at, 1), (first_at, -1)) as change (at, quantity)
    where change.at is not null
  ) into gains;
  return gains;
end $$;
