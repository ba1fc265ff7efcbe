import { ConfigError, showKind } from '@meterstone/core'
import type { SQL } from 'drizzle-orm'

/** A Drizzle instance over postgres.js, node-postgres or PGlite. */
export interface DrizzleDb {
  // Not `SQL`: a CommonJS host has its own declaration of that class, which TypeScript takes for another.
  execute(query: never): PromiseLike<unknown>
  transaction<Result>(
    work: (tx: DrizzleDb) => Promise<Result>,
    config?: { isolationLevel: 'read committed' },
  ): Promise<Result>
}

/**
 * Runs a statement for its rows. The drivers agree only on `text`, `integer`, `float8` and `boolean`, so statements cast
 * their parameters and their results to those.
 */
export type Query = <Row>(statement: SQL) => Promise<Row[]>

export function queryOn(db: DrizzleDb): Query {
  return async <Row>(statement: SQL) => {
    const result = await db.execute(statement as never)
    return Array.isArray(result) ? (result as Row[]) : (result as { rows: Row[] }).rows
  }
}

export function checkDrizzle(option: string, db: unknown): DrizzleDb {
  const { execute, transaction } = (db ?? {}) as Partial<DrizzleDb>
  if (typeof execute === 'function' && typeof transaction === 'function') return db as DrizzleDb
  throw new ConfigError(
    option,
    `must come from Drizzle, over postgres.js, node-postgres or PGlite, not be ${showKind(db)}`,
  )
}
