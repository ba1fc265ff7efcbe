-- Each hold is found by a look-up of its own, and then changed by its place in the table. As a join, a plan that was made
-- while the table was nearly empty would compare every live hold with every hold in the batch.

-- Deletes the holds that are still there, and returns what that and their commits do to their counters.
create function @schema.end_holds(@parameters(ending)) returns @schema.increment[] language plpgsql as $$
declare
  increments @schema.increment[];
begin
  with ended as (
    delete from @schema.holds
    where ctid = any (array(
      select (select ctid from @schema.holds h where (@key(h), h.id) = (@key(ending), ending.id)) from @rows(ending)
    ))
    returning @key, quantity
  )
  select array(
    -- Its counter exists and has an end already, which any other loses to.
    select @schema.new_increment(@key, period_end => '-infinity', held => -quantity) from ended
    union all
    select @schema.new_increment(@key, period_end, at, quantity) from @rows(ending) where quantity <> 0
  ) into increments;
  return increments;
end $$;

-- Returns the places, from 1, of the holds that were still live.
create function @schema.renew_holds(now_at timestamptz, expiry timestamptz, @parameters(renewal)) returns bigint[]
language plpgsql as $$
declare
  renewed bigint[];
begin
  with extended as (
    update @schema.holds set expires_at = greatest(expires_at, expiry)
    where expires_at > now_at and ctid = any (array(
      select (select ctid from @schema.holds h where (@key(h), h.id) = (@key(renewal), renewal.id)) from @rows(renewal)
    ))
    returning @key, id
  )
  select array(select n from @rows(renewal) where ((@key, id) in (select @key, id from extended)) is true) into renewed;
  return renewed;
end $$;

-- Each counter is written once: the ends of its holds and all its reservations are added together, which takes its lock.
-- The reservations are then decided in order, and any that do not fit are taken off again.
create function @schema.change_holds(
  writer_id text, write_seq bigint, flush_writer text, now_at timestamptz, lifetime interval,
  @parameters(ending),
  @parameters(renewal),
  @parameters(wanted)
) returns json language plpgsql @by_key as $$
declare
  expiry timestamptz := now_at + lifetime;
  increments @schema.increment[] := '{}';
  renewed bigint[] := '{}';
  granted boolean[] := array_fill(true, array[cardinality(wanted_id)]);
  seen_used numeric[] := array_fill(0::numeric, array[cardinality(wanted_id)]);
  seen_held numeric[] := seen_used;
  most_unfolded bigint := 0;
  holding numeric;
  asked record;
  i bigint;
begin
  if not @schema.take_receipt(writer_id, write_seq, now_at) then
    return json_build_object(
      'repeat', true, 'flushedSeq', coalesce((select seq from @schema.receipts where writer = flush_writer), 0)
    );
  end if;

  if cardinality(ending_id) > 0 then
    ending_quantity := @schema.less_recovered(writer_id, write_seq, ending_quantity);
    increments := @schema.end_holds(@arguments(ending));
  end if;
  if cardinality(renewal_id) > 0 then
    renewed := @schema.renew_holds(now_at, expiry, @arguments(renewal));
  end if;

  perform @schema.add_to_counters(
    increments || array(
      select @schema.new_increment(@key, period_end, held => quantity, lapses_at => expiry) from @rows(wanted)
    ),
    now_at
  );

  if cardinality(wanted_id) > 0 then
    for asked in
      select @key(w), w.places, w.quantity, t.*
      from (select @key, array_agg(n order by n) as places, sum(quantity) as quantity from @rows(wanted) group by @key) as w
      cross join lateral (
        select trim_scale(sum(used)) as used, sum(held) as held, min(next_lapse) as next_lapse, sum(unfolded) as unfolded
        from @schema.counter_parts p where (@key(p)) = (@key(w))
      ) as t
    loop
      most_unfolded := greatest(most_unfolded, asked.unfolded);
      holding := asked.held - asked.quantity;
      if asked.next_lapse <= now_at then
        holding := holding - @schema.reap_holds(@key(asked), now_at, expiry);
      end if;
      foreach i in array asked.places loop
        seen_used[i] := asked.used;
        seen_held[i] := trim_scale(holding);
        if asked.used + holding + wanted_quantity[i] > wanted_allowed[i] then
          granted[i] := false;
        else
          holding := holding + wanted_quantity[i];
        end if;
      end loop;
    end loop;

    insert into @schema.holds (@key, id, quantity, expires_at)
    select @key, id, quantity, expiry from @rows(wanted) where granted[n] and quantity > 0;

    if false = any (granted) then
      perform @schema.add_to_counters(
        array(select @schema.new_increment(@key, period_end, held => -quantity) from @rows(wanted) where not granted[n]),
        now_at
      );
    end if;
  end if;

  return json_build_object(
    'renewed', renewed, 'granted', granted, 'used', seen_used::text[], 'held', seen_held::text[], 'unfolded', most_unfolded,
    'flushedSeq', coalesce((select seq from @schema.receipts where writer = flush_writer), 0)
  );
end $$;
