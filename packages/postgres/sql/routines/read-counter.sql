-- The highest write number of each writer, or 0. Being stable, it sees the snapshot of the statement that calls it.
create function @schema.receipt_seqs(writers text[]) returns json language plpgsql stable @by_key as $$
begin
  return to_json(array(
    select coalesce((select seq from @schema.receipts where writer = asked collate "C"), 0) from unnest(writers) as asked
  ));
end $$;

-- A counter's usage and its live holds, apart from those that are `ending`, and how many of `asked_values` it lacks.
create function @schema.read_counter(@counter_parameters, ending text[], asked_values jsonb, now_at timestamptz) returns json
language plpgsql stable @by_key as $$
#variable_conflict use_column
declare
  total record;
  new_values bigint := 0;
begin
  select coalesce(@combined, 0) as used, max(newest_at) as newest_at, coalesce(sum(held), 0) as held,
    min(next_lapse) as next_lapse, coalesce(sum(unfolded), 0) as unfolded
  into total
  from @schema.scoped_parts where (@counter) = (@counter(read_counter));

  if total.next_lapse <= now_at then
    select coalesce(sum(quantity), 0) into total.held from @schema.holds
    where (@counter) = (@counter(read_counter)) and expires_at > now_at and id <> all (ending);
  elsif cardinality(ending) > 0 then
    select total.held - coalesce(sum(
      (select quantity from @schema.holds where (@counter, id) = (@counter(read_counter), hold_id))
    ), 0) into total.held
    from (select distinct unnest(ending) as hold_id) as ends;
  end if;

  if asked_values <> '[]' then
    select count(*) into new_values from jsonb_array_elements_text(asked_values) as asked (given)
    where (select 1 from @schema.unique_values where (@key, value) = (@key(read_counter), given collate "C")) is null
      and (
        select 1 from @schema.unfolded_events
        where aggregation = 'unique' and (@key, value) = (@key(read_counter), given collate "C") limit 1
      ) is null;
  end if;

  return json_build_object(
    'used', trim_scale(total.used)::text, 'held', trim_scale(total.held)::text,
    'newestAt', @schema.milliseconds(total.newest_at), 'newValues', new_values, 'unfolded', total.unfolded
  );
end $$;
