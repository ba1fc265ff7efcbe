create function @schema.record_correction(
  in_host_tx boolean, for_tenant text, for_feature text, new_id text, original_id text, amount numeric, now_at timestamptz
) returns json language plpgsql @by_key as $$
declare
  original @schema.events;
  e @schema.events;
  remainder numeric;
  usual_timeout text := current_setting('lock_timeout');
begin
  perform @schema.keep_event_seqs_ahead();
  if not in_host_tx then
    perform set_config('lock_timeout', @patience, true);
  end if;

  select * into original from @schema.events
  where (tenant_key, feature, id) = (for_tenant, for_feature, original_id) and corrects is null;
  remainder := original.quantity - coalesce(
    (select quantity from @schema.corrected where (tenant_key, feature, id) = (for_tenant, for_feature, original_id)), 0
  );
  -- A host's transaction keeps this lock to its end, so a correction that is bound to fail does not take it.
  if amount <= remainder
    and not exists (select from @schema.events where (tenant_key, feature, id) = (for_tenant, for_feature, new_id))
  then
    insert into @schema.corrected as c values (for_tenant, for_feature, original_id, 0)
    on conflict (tenant_key, feature, id) do update set quantity = c.quantity
    returning original.quantity - c.quantity into remainder;
  end if;

  if amount <= remainder then
    insert into @schema.events (@key, period_end, period_source, at, id, quantity, corrects)
    values (@key(original), original.period_end, original.period_source, original.at, new_id, -amount, original_id)
    on conflict (tenant_key, feature, id) do nothing
    returning * into e;
    if found then
      perform set_config('lock_timeout', usual_timeout, true);
      update @schema.corrected set quantity = quantity + amount
      where (tenant_key, feature, id) = (for_tenant, for_feature, original_id);
      perform @schema.count_events(
        array[@schema.new_increment(@key(e), e.period_end, e.at, e.quantity, event_seq => e.seq)], in_host_tx, now_at
      );
      return json_build_object('status', 'recorded', 'period', @schema.event_json(e) -> 'period');
    end if;
  end if;

  -- Asked last, because the correction that used up the event may be this very one, from another process.
  select * into e from @schema.events where (tenant_key, feature, id) = (for_tenant, for_feature, new_id);
  return case
    when found then json_build_object('status', 'exists', 'event', @schema.event_json(e))
    when remainder is null then json_build_object('status', 'unknown')
    else json_build_object('status', 'exceeds', 'left', trim_scale(remainder)::text)
  end;
exception when lock_not_available then
  if in_host_tx then
    raise;
  end if;
  return json_build_object('status', 'busy');
end $$;
