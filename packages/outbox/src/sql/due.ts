import { type SQL, sql } from '@meterstone/postgres/internal'

/** Before every clock: the due time of work that has never been tried. */
export const AT_ONCE: SQL = sql.raw(`'-infinity'::timestamptz`)

/** After every clock: the due time of an item that is held back, because its tenant's calls fail. */
export const HELD_BACK: SQL = sql.raw(`'infinity'::timestamptz`)
