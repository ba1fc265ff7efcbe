import type { ConfigError } from '@meterstone/core'
import type { SQL } from '../sql/statement.js'

/**
 * Runs a statement for its rows. The drivers agree only on `text`, `integer`, `float8` and `boolean`, so statements cast
 * their parameters and their results to those.
 */
export type Query = <Row>(statement: SQL) => Promise<Row[]>

/** All that Meterstone needs of a database library. There is one for each in `../drivers`. */
export interface Driver {
  /** Stores whose drivers name the same object here share one bound on their connections. */
  readonly pool: object
  /** How many connections the pool may open. */
  readonly poolSize: number
  /** Whether a wrapper hides the library, so that two loans may be one connection. */
  readonly isHidden?: boolean
  /** The server and the database, where the library tells. */
  readonly address?: string | undefined
  /** Why a store cannot run on this `db`, though a migration can. */
  readonly refusal?: { error: ConfigError; when: 'made' | 'used' }
  borrow(): Connection
  /**
   * Runs statements in a transaction of the host's. It is undefined if `tx` is this very pool, and throws a
   * `ConfigError` if `tx` is anything else that has no connection to itself.
   */
  queryIn(tx: unknown): Query | undefined
}

/** A connection on loan for one statement or one transaction. Nobody else's statements run on it meanwhile. */
export interface Connection {
  /** Resolves once it is ours, and rejects if it is inside a transaction that somebody else left open. */
  readonly ready: Promise<void>
  query: Query
  /** A READ COMMITTED transaction, where the library must begin it. Otherwise `begin` and `commit` go to `query`. */
  transaction?<Result>(work: (query: Query) => Promise<Result>): Promise<Result>
  /** Ends the loan. It follows `ready` whatever became of that, and `discard` too. */
  release(): void
  /** Closes the connection, or gives up opening it, so that whatever waits on it rejects. */
  discard(): void
}
