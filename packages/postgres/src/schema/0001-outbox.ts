import { COUNTER_KEY } from './0001-usage.js'
import type { Statements } from './routine.js'
import { VACUUM_EARLY } from './vacuum.js'

/** What the outbox writes. */
export const outboxTables: Statements = (s) => [
  `-- Orders the outbox's work, and fences its claims, without a clock.
create sequence ${s}.marks`,
  `create sequence ${s}.item_seqs`,

  `-- One row, whose revision changes with the destinations. Work that needs to see them all shares its lock.
create table ${s}.registry (
  only_row boolean primary key default true check (only_row),
  revision bigint not null
)`,
  `insert into ${s}.registry (revision) values (0)`,

  `create table ${s}.destinations (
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
)`,

  `-- Settled items are too many to count, and may have been pruned.
create table ${s}.settled_counts (
  destination_id integer primary key,
  accepted bigint not null default 0,
  discarded bigint not null default 0
) with (fillfactor = 10)`,

  `-- How far a destination has got with a counter.
create table ${s}.progress (
  ${COUNTER_KEY},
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
) with (fillfactor = 80, ${VACUUM_EARLY})`,
  `create index progress_due on ${s}.progress (destination_id, due_at) where due_at is not null`,
  `create index progress_blocked on ${s}.progress (destination_id, tenant_key) where blocked_reason is not null`,

  `-- Events that a destination has yet to stage, in groups. A blocked group is one tenant's.
create table ${s}.unstaged_events (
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
) with (${VACUUM_EARLY})`,
  `create index unstaged_events_due on ${s}.unstaged_events (destination_id, due_at, id) where due_at is not null`,

  `create table ${s}.items (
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
  ${COUNTER_KEY},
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
) with (fillfactor = 47, ${VACUUM_EARLY})`,
  `create index items_fresh on ${s}.items (destination_id, tenant_key, seq) where due_at = '-infinity'`,
  `create index items_due on ${s}.items (destination_id, due_at) where due_at > '-infinity'`,
  `create index items_by_state on ${s}.items (destination_id, shelf, seq)`,
  `create index items_by_tenant on ${s}.items (tenant_key, seq)`,
  `create index items_by_event on ${s}.items (event_seq) where event_seq is not null`,
  `create index items_late on ${s}.items (destination_id, seq) where late`,

  `-- Failed attempts and operators' decisions.
create table ${s}.item_history (
  item_seq bigint not null,
  seq bigint generated always as identity,
  at timestamptz not null,
  kind text not null,
  detail text,
  primary key (item_seq, seq)
)`,

  `-- One row for each batch in flight. Its worker shows life by advancing beat.
create table ${s}.claims (
  id bigint primary key,
  destination_id integer not null,
  owner text not null,
  beat bigint not null default 0,
  beat_at timestamptz not null,
  item_seqs bigint[] not null
) with (${VACUUM_EARLY})`,
]
