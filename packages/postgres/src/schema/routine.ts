/** SQL statements for the schema whose quoted name is `s`. */
export type Statements = (s: string) => string[]

/**
 * The settings of a routine that is called from outside. Every step of one reaches its rows by key, so one plan for each
 * connection is right at any size. These keep the planner to that plan, even when it was made on an empty table.
 */
export const BY_KEY = `set plan_cache_mode = force_generic_plan set jit = off set enable_seqscan = off
  set enable_bitmapscan = off set enable_hashjoin = off set enable_mergejoin = off`

/** Whether the rows aliased `a` and `b` belong to one counter. */
export function sameCounter(a: string, b: string): string {
  return `(${a}.tenant_key, ${a}.feature, ${a}.period_start) = (${b}.tenant_key, ${b}.feature, ${b}.period_start)`
}
