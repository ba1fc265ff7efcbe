import { type SQL, sql } from './statement.js'

/** Whether a row's `aggregation` is of levels. It is null for a sum. */
export const IS_LEVEL: SQL = sql`(aggregation in ('max', 'latest'))`

/** The aggregate of some rows of one feature, which have `aggregation`, `used` and `newest_at`. New values are summed. */
export const COMBINED: SQL = sql`case max(aggregation)
    when 'max' then max(used) filter (where aggregation = 'max')
    when 'latest' then (max(array[extract(epoch from newest_at), used]) filter (where aggregation = 'latest'))[2]
    else sum(used) end`
