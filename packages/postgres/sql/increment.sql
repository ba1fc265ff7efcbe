drop type @schema.increment;

-- A change to a counter, as the routines hand it to each other. One without `at` changes only what is held.
create type @schema.increment as (
  @key_fields,
  period_end timestamptz,
  at timestamptz,
  quantity numeric,
  event_seq bigint,
  held numeric,
  lapses_at timestamptz
);

-- The one way to make an increment. No part of the key has a default, so a call that lacks one is refused.
create function @schema.new_increment(
  @key_parameters,
  period_end timestamptz,
  at timestamptz default null,
  quantity numeric default 0,
  event_seq bigint default null,
  held numeric default null,
  lapses_at timestamptz default null
) returns @schema.increment language sql immutable as $$
  select (@key, period_end, at, quantity, event_seq, held, lapses_at)::@schema.increment
$$;
