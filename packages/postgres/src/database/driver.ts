import { ConfigError } from '@meterstone/core'
import { showKind } from '@meterstone/core/internal'
import { sql as drizzleSql } from 'drizzle-orm'
import type { SQL } from '../sql/statement.js'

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

export function queryOn(db: DrizzleDb, toParameter = (value: string | null): unknown => value): Query {
  return async <Row>(statement: SQL) => {
    const parameters = statement.values.map((value) => drizzleSql.param(toParameter(value)))
    const result = await db.execute(drizzleSql(statement.texts as never, ...parameters) as never)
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
