-- A second way to record, kept for the `record-alone` benchmark. A lone caller has nobody to share the cost of starting
-- set-based statements with, which is half of its wait. This does the everyday case in plain ones: a new event, with
-- nothing in its way. It changes nothing unless it returns true.
create function @schema.record_lone_event(
  @key_parameters, ends timestamptz, occurred timestamptz, amount numeric,
  new_id text, given_source text, given_properties text, now_at timestamptz
) returns boolean language plpgsql set lock_timeout = @patience set enable_seqscan = off as $$
#variable_conflict use_column
declare
  its_day date := (occurred at time zone 'UTC')::date;
  new_seq bigint;
  highest_seq bigint;
  day_before date;
  used_before numeric;
begin
  insert into @schema.events (@key, period_end, at, quantity, id, period_source, properties)
  values (@key(record_lone_event), ends, occurred, amount, new_id, given_source, given_properties)
  on conflict do nothing
  returning seq, (select seq from @schema.events where not pruned order by seq desc limit 1) into new_seq, highest_seq;
  if not found then
    return false;
  elsif new_seq <= highest_seq then
    raise sequence_generator_limit_exceeded;
  end if;

  insert into @schema.new_events (feature, first_seq, seqs, written_at)
  values (record_lone_event.feature, new_seq, array[new_seq], now_at);

  update @schema.counters set
    used = used + amount,
    used_by_events = used_by_events + amount,
    newest_at = greatest(newest_at, occurred),
    previous_day = day,
    previous_day_used = day_used,
    day = its_day,
    day_used = case when day = its_day then day_used + amount else amount end,
    changed = true,
    changed_at = case when changed then changed_at else now_at end
  where (@key) = (@key(record_lone_event)) and period_end = ends
  returning previous_day, previous_day_used into day_before, used_before;

  if not found then
    perform @schema.add_to_counters(
      array[@schema.new_increment(@key(record_lone_event), ends, occurred, amount, event_seq => new_seq)], now_at
    );
  elsif day_before <> its_day then
    insert into @schema.counter_days as d (@key, day, used) values (@key(record_lone_event), day_before, used_before)
    on conflict (@key, day) do update set used = d.used + excluded.used;
  end if;
  return true;
exception when lock_not_available or sequence_generator_limit_exceeded then
  return false;
end $$;
