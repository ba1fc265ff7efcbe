-- Adds to their counters up to `size` of the events that hosts' transactions have committed, and returns how many.
create function @schema.fold_events(size integer) returns integer language plpgsql @by_key as $$
declare
  increments @schema.increment[];
  first_written_at timestamptz;
begin
  with taken as (
    delete from @schema.unfolded_events
    where ctid = any (array(select ctid from @schema.unfolded_events order by kind, @key, scope, event_seq limit size for update))
    returning *
  )
  select array_agg(@schema.new_increment(
    @key, period_end, at, quantity, dimensions, null, aggregation, value, event_seq, delivered_as,
    kind => kind, scope => scope, limit_name => limit_name
  ) order by event_seq), min(written_at)
  into increments, first_written_at
  from taken;

  if increments is null then
    return 0;
  end if;
  perform @schema.add_to_counters(increments, first_written_at);
  return cardinality(increments);
end $$;
