-- Goes on from the counter with this key, and deletes the unique values of those whose periods had ended by `ended_by`.
-- After about `size` rows it returns the key to go on from, as JSON. It returns null after the last.
create function @schema.prune_values(@key_parameters, ended_by timestamptz, size integer) returns json
language plpgsql @by_key as $$
#variable_conflict use_column
declare
  reached record;
  next record;
  deleted bigint;
begin
  select @key(prune_values) into reached;
  while size > 0 loop
    select @key into next from @schema.unique_values where (@key) > (@key(reached)) order by @key limit 1;
    if not found then
      return null;
    end if;

    deleted := 0;
    if (select period_end from @schema.counter_totals where (@key) = (@key(next))) <= ended_by then
      update @schema.counters set values_pruned = true where kind = 'total' and (@key) = (@key(next));
      delete from @schema.unique_values
      where ctid = any (array(select ctid from @schema.unique_values where (@key) = (@key(next)) limit size));
      get diagnostics deleted = row_count;
    end if;
    if deleted < size then
      reached := next;
    end if;
    size := size - deleted - 1;
  end loop;
  return (select to_json(key) from (select @key_as_fields(reached)) as key);
end $$;
