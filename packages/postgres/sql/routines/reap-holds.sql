-- Removes the lapsed holds of a counter whose lock the caller has, and returns what they held. A hold that is locked is
-- being ended or renewed by a process that waits for this counter, so it is left to that process.
create function @schema.reap_holds(@counter_parameters, now_at timestamptz, next_new_lapse timestamptz) returns numeric
language plpgsql as $$
#variable_conflict use_column
declare
  lapsed numeric;
begin
  with reaped as (
    delete from @schema.holds
    where ctid = any (array(
      select ctid from @schema.holds where (@counter) = (@counter(reap_holds)) and expires_at <= now_at for update skip locked
    ))
    returning quantity
  )
  select coalesce(sum(quantity), 0) into lapsed from reaped;

  update @schema.counters set
    held = held - lapsed,
    next_lapse = least(next_new_lapse, (select min(expires_at) from @schema.holds where (@counter) = (@counter(reap_holds))))
  where (@counter) = (@counter(reap_holds));
  return lapsed;
end $$;

-- Reaps up to `size` counters that have lapsed holds, and returns how many.
create function @schema.reap_idle_counters(now_at timestamptz, size integer) returns integer language plpgsql @by_key as $$
declare
  idle record;
  reaped integer := 0;
begin
  for idle in select distinct @counter from @schema.holds where expires_at <= now_at order by @counter limit size loop
    perform from @schema.counters where (@counter) = (@counter(idle)) for no key update;
    perform @schema.reap_holds(@counter(idle), now_at, null);
    reaped := reaped + 1;
  end loop;
  return reaped;
end $$;
