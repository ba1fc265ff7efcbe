import type { Statements } from './routine.js'
import { VACUUM_EARLY } from './vacuum.js'

// Keys are compared as bytes, so that every process locks rows in the same order under any locale.
export const COUNTER_KEY = `tenant_key text collate "C" not null,
  feature text collate "C" not null,
  period_start timestamptz not null`

/** What the meter writes. */
export const usageTables: Statements = (s) => [
  `create table ${s}.meterstone_migrations (
  version integer primary key,
  applied_at timestamptz not null default clock_timestamp()
)`,

  `create table ${s}.counters (
  ${COUNTER_KEY},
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
) with (fillfactor = 70, ${VACUUM_EARLY})`,
  `create index counters_changed on ${s}.counters (tenant_key, feature, period_start) where changed`,

  `create table ${s}.counter_days (
  ${COUNTER_KEY},
  day date not null,
  used numeric not null,
  primary key (tenant_key, feature, day, period_start)
)`,

  `-- An event in a host's transaction must not lock its counter, so its quantity waits here to be folded in.
create table ${s}.unfolded (
  ${COUNTER_KEY},
  event_seq bigint not null,
  period_end timestamptz not null,
  at timestamptz not null,
  quantity numeric not null,
  primary key (tenant_key, feature, period_start, event_seq)
) with (${VACUUM_EARLY})`,

  `create table ${s}.events (
  seq bigint generated always as identity,
  at timestamptz not null,
  period_end timestamptz not null,
  ${COUNTER_KEY},
  id text collate "C" not null,
  quantity numeric not null,
  period_source text not null,
  -- A pruned event keeps only what tells a repeat from a conflict.
  pruned boolean not null default false,
  corrects text collate "C",
  properties text,
  primary key (tenant_key, feature, id)
)`,
  `create index events_in_sequence on ${s}.events (seq) where not pruned`,

  `-- How much has been taken back from an event. Corrections that race meet on this row.
create table ${s}.corrected (
  tenant_key text collate "C" not null,
  feature text collate "C" not null,
  id text collate "C" not null,
  quantity numeric not null,
  primary key (tenant_key, feature, id)
)`,

  `-- The events of each commit, until an outbox takes them. A late commit is simply a row that appears late.
create table ${s}.new_events (
  first_seq bigint primary key,
  feature text collate "C" not null,
  seqs bigint[] not null
) with (${VACUUM_EARLY})`,

  `create table ${s}.holds (
  ${COUNTER_KEY},
  id text collate "C" not null,
  quantity numeric not null,
  expires_at timestamptz not null,
  primary key (tenant_key, feature, period_start, id)
) with (${VACUUM_EARLY})`,

  `-- The highest write number of each writer: one row for a process, however often it flushes.
create table ${s}.receipts (
  writer text collate "C" primary key,
  seq bigint not null,
  written_at timestamptz not null
) with (fillfactor = 50)`,

  `-- A change to a counter, as the routines hand it to each other.
create type ${s}.increment as (
  tenant_key text collate "C",
  feature text collate "C",
  period_start timestamptz,
  period_end timestamptz,
  at timestamptz,
  quantity numeric,
  event_seq bigint,
  held numeric,
  lapses_at timestamptz
)`,

  `create view ${s}.period_usage as
select tenant_key, feature, period_start, max(period_end) as period_end, trim_scale(sum(used)) as used
from (
  select tenant_key, feature, period_start, period_end, used from ${s}.counters
  union all select tenant_key, feature, period_start, period_end, quantity from ${s}.unfolded
) as parts
group by tenant_key, feature, period_start`,

  `create view ${s}.daily_usage as
select tenant_key, feature, day, trim_scale(sum(used)) as used
from (
  select tenant_key, feature, day, used from ${s}.counter_days
  union all select tenant_key, feature, day, day_used from ${s}.counters where day is not null
  union all select tenant_key, feature, (at at time zone 'UTC')::date, quantity from ${s}.unfolded
) as parts
group by tenant_key, feature, day`,
]
