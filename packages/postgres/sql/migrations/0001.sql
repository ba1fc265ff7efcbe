create table @schema.meterstone_migrations (
  version integer primary key,
  applied_at timestamptz not null default clock_timestamp()
);

create table @schema.counters (
  tenant_key text collate "C" not null,
  feature text collate "C" not null,
  period_start timestamptz not null,
  period_end timestamptz not null,
  newest_at timestamptz,
  used numeric not null,
  -- The part of used that came from events.
  evented numeric not null,
  -- The sum of its rows in holds, none of which lapses before next_lapse.
  held numeric not null,
  next_lapse timestamptz,
  -- The day that was last written stays in this row, so that a write touches one row and not two.
  day date,
  day_used numeric not null,
  -- Whether it has changed since an outbox last looked.
  changed boolean not null,
  primary key (tenant_key, feature, period_start)
) with (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 1000, vacuum_index_cleanup = on);

create index counters_changed on @schema.counters (tenant_key, feature, period_start) where changed;

create table @schema.counter_days (
  tenant_key text collate "C" not null,
  feature text collate "C" not null,
  period_start timestamptz not null,
  day date not null,
  used numeric not null,
  primary key (tenant_key, feature, day, period_start)
);

-- An event in a host's transaction must not lock its counter, so its quantity waits here to be folded in.
create table @schema.unfolded (
  tenant_key text collate "C" not null,
  feature text collate "C" not null,
  period_start timestamptz not null,
  event_seq bigint not null,
  period_end timestamptz not null,
  at timestamptz not null,
  quantity numeric not null,
  primary key (tenant_key, feature, period_start, event_seq)
) with (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 1000, vacuum_index_cleanup = on);

create table @schema.events (
  seq bigint generated always as identity,
  at timestamptz not null,
  period_end timestamptz not null,
  tenant_key text collate "C" not null,
  feature text collate "C" not null,
  period_start timestamptz not null,
  id text collate "C" not null,
  quantity numeric not null,
  period_source text not null,
  -- A pruned event keeps only what tells a repeat from a conflict.
  pruned boolean not null default false,
  corrects text collate "C",
  properties text,
  primary key (tenant_key, feature, id)
);

create index events_in_sequence on @schema.events (seq) where not pruned;

-- How much has been taken back from an event. Corrections that race meet on this row.
create table @schema.corrected (
  tenant_key text collate "C" not null,
  feature text collate "C" not null,
  id text collate "C" not null,
  quantity numeric not null,
  primary key (tenant_key, feature, id)
);

-- The events of each commit, until an outbox takes them. A late commit is simply a row that appears late.
create table @schema.new_events (
  first_seq bigint primary key,
  feature text collate "C" not null,
  seqs bigint[] not null
) with (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 1000, vacuum_index_cleanup = on);

create table @schema.holds (
  tenant_key text collate "C" not null,
  feature text collate "C" not null,
  period_start timestamptz not null,
  id text collate "C" not null,
  quantity numeric not null,
  expires_at timestamptz not null,
  primary key (tenant_key, feature, period_start, id)
) with (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 1000, vacuum_index_cleanup = on);

-- The highest write number of each writer: one row for a process, however often it flushes.
create table @schema.receipts (
  writer text collate "C" primary key,
  seq bigint not null,
  written_at timestamptz not null
) with (fillfactor = 50);

-- A change to a counter, as the routines hand it to each other.
create type @schema.increment as (
  tenant_key text collate "C",
  feature text collate "C",
  period_start timestamptz,
  period_end timestamptz,
  at timestamptz,
  quantity numeric,
  event_seq bigint,
  held numeric,
  lapses_at timestamptz
);

create view @schema.period_usage as
select tenant_key, feature, period_start, max(period_end) as period_end, trim_scale(sum(used)) as used
from (
  select tenant_key, feature, period_start, period_end, used from @schema.counters
  union all select tenant_key, feature, period_start, period_end, quantity from @schema.unfolded
) as parts
group by tenant_key, feature, period_start;

create view @schema.daily_usage as
select tenant_key, feature, day, trim_scale(sum(used)) as used
from (
  select tenant_key, feature, day, used from @schema.counter_days
  union all select tenant_key, feature, day, day_used from @schema.counters where day is not null
  union all select tenant_key, feature, (at at time zone 'UTC')::date, quantity from @schema.unfolded
) as parts
group by tenant_key, feature, day;

-- Orders the outbox's work, and fences its claims, without a clock.
create sequence @schema.marks;

create sequence @schema.item_seqs;

-- One row, whose revision changes with the destinations. Work that needs to see them all shares its lock.
create table @schema.registry (
  only_row boolean primary key default true check (only_row),
  revision bigint not null
);

insert into @schema.registry (revision) values (0);

create table @schema.destinations (
  id integer generated always as identity primary key,
  name text collate "C" not null unique,
  mode text not null check (mode in ('windows', 'events')),
  -- The features that it takes now, and those that it has ever taken. Null is all.
  features text[],
  followed text[],
  -- The features that it listed when startFrom: 'now' took effect, which it does once for each.
  begun_now text[] default '{}',
  attempted boolean not null default false,
  -- Its run of failed calls, as JSON. While paused_until is set, only probes are sent.
  failing text,
  paused_until timestamptz,
  retired_at timestamptz,
  retired_note text
);

-- Settled items are too many to count, and may have been pruned.
create table @schema.settled_counts (
  destination_id integer primary key,
  accepted bigint not null default 0,
  discarded bigint not null default 0
) with (fillfactor = 10);

-- How far a destination has got with a counter.
create table @schema.progress (
  tenant_key text collate "C" not null,
  feature text collate "C" not null,
  period_start timestamptz not null,
  destination_id integer not null,
  -- The next window is the counter's usage (without its events, in events mode) less this.
  covered numeric not null default 0,
  windows integer not null default 0,
  revision integer not null default 0,
  skipped numeric not null default 0,
  pruned_accepted numeric not null default 0,
  pruned_discarded numeric not null default 0,
  -- While it waits to be staged: when it is due, and the marks of its first and its latest change.
  due_at timestamptz,
  queued bigint,
  touched bigint,
  next_window_at timestamptz not null default '-infinity',
  failures integer not null default 0,
  blocked_reason text,
  primary key (tenant_key, feature, period_start, destination_id)
) with (fillfactor = 80, autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 1000, vacuum_index_cleanup = on);

create index progress_due on @schema.progress (destination_id, due_at) where due_at is not null;

create index progress_blocked on @schema.progress (destination_id, tenant_key) where blocked_reason is not null;

-- Events that a destination has yet to stage, in groups. A blocked group is one tenant's.
create table @schema.unstaged_events (
  id bigint primary key,
  first_seq bigint not null,
  -- Null while the destination does not list the feature.
  due_at timestamptz,
  destination_id integer not null,
  size integer not null,
  -- 1, and one more for each reissue.
  issue integer not null default 1,
  failures integer not null default 0,
  feature text collate "C" not null,
  blocked_tenant text collate "C",
  blocked_reason text,
  seqs bigint[] not null
) with (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 1000, vacuum_index_cleanup = on);

create index unstaged_events_due on @schema.unstaged_events (destination_id, due_at, id) where due_at is not null;

create table @schema.items (
  seq bigint primary key,
  event_seq bigint,
  -- Its latest claim: the fencing token.
  claim_id bigint,
  at timestamptz not null,
  period_end timestamptz not null,
  staged_at timestamptz not null,
  -- Set exactly while it is pending: -infinity until it is first claimed.
  due_at timestamptz,
  first_attempt_at timestamptz,
  settled_at timestamptz,
  destination_id integer not null,
  issue integer not null,
  attempts integer not null default 0,
  -- The attempts made before an operator last said that the provider lacks it.
  void_attempts integer not null default 0,
  -- How many calls in a row have failed as a whole with it in them.
  strikes integer not null default 0,
  tenant_key text collate "C" not null,
  feature text collate "C" not null,
  period_start timestamptz not null,
  late boolean not null default false,
  -- The provider refused it after accepting it, and remembers its identifier.
  refused boolean not null default false,
  reissued boolean not null default false,
  state text collate "C" not null,
  -- What is indexed in place of state. Accepting an item then changes no index, and with room left in its page it is
  -- an update in place, at a third of the cost. The few that are sending are found through their claims.
  shelf text collate "C" generated always as (case state when 'sending' then 'accepted' else state end) stored,
  subject_kind text not null,
  subject_ref text not null,
  identifier text not null,
  quantity numeric not null,
  ref text,
  reason text,
  body text not null
) with (fillfactor = 47, autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 1000, vacuum_index_cleanup = on);

create index items_fresh on @schema.items (destination_id, tenant_key, seq) where due_at = '-infinity';

create index items_due on @schema.items (destination_id, due_at) where due_at > '-infinity';

create index items_by_state on @schema.items (destination_id, shelf, seq);

create index items_by_tenant on @schema.items (tenant_key, seq);

create index items_by_event on @schema.items (event_seq) where event_seq is not null;

create index items_late on @schema.items (destination_id, seq) where late;

-- Failed attempts and operators' decisions.
create table @schema.item_history (
  item_seq bigint not null,
  seq bigint generated always as identity,
  at timestamptz not null,
  kind text not null,
  detail text,
  primary key (item_seq, seq)
);

-- One row for each batch in flight. Its worker shows life by advancing beat.
create table @schema.claims (
  id bigint primary key,
  destination_id integer not null,
  owner text not null,
  beat bigint not null default 0,
  beat_at timestamptz not null,
  item_seqs bigint[] not null
) with (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 1000, vacuum_index_cleanup = on);
