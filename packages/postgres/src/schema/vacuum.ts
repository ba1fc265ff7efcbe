/**
 * Storage settings for a table that is polled through an index of rows that come and go. Dead entries there slow every
 * poll until a vacuum, which by default would wait for a fifth of the table to change.
 */
export const VACUUM_EARLY =
  'autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 1000, vacuum_index_cleanup = on'
