-- The highest write number of each writer, or 0. Being stable, it sees the snapshot of the statement that calls it.
create function @schema.receipt_seqs(writers text[]) returns json language plpgsql stable @by_key as $$
begin
  return to_json(array(
    select coalesce((select seq from @schema.receipts where writer = asked collate "C"), 0) from unnest(writers) as asked
  ));
end $$;

-- A counter's usage and its live holds, apart from those that are `ending`.
create function @schema.read_counter(@key_parameters, ending text[], now_at timestamptz) returns json
language plpgsql stable @by_key as $$
#variable_conflict use_column
declare
  total record;
begin
  select coalesce(sum(used), 0) as used, coalesce(sum(held), 0) as held, min(next_lapse) as next_lapse,
    coalesce(sum(unfolded), 0) as unfolded
  into total
  from @schema.counter_parts where (@key) = (@key(read_counter));

  if total.next_lapse <= now_at then
    select coalesce(sum(quantity), 0) into total.held from @schema.holds
    where (@key) = (@key(read_counter)) and expires_at > now_at and id <> all (ending);
  elsif cardinality(ending) > 0 then
    select total.held - coalesce(sum(
      (select quantity from @schema.holds where (@key, id) = (@key(read_counter), hold_id))
    ), 0) into total.held
    from (select distinct unnest(ending) as hold_id) as ends;
  end if;

  return json_build_object(
    'used', trim_scale(total.used)::text, 'held', trim_scale(total.held)::text, 'unfolded', total.unfolded
  );
end $$;
