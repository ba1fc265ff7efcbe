import { show, sleep } from '@meterstone/core/internal'
import { callerOn } from '../database/deadline.js'
import type { Driver, Query } from '../database/driver.js'
import { whileAtWork } from '../database/long-work.js'
import { StoreError } from '../errors.js'
import { sql } from '../sql/statement.js'

/**
 * Every statement on a table queues behind a migration that waits for it, so it does not wait long. It must outlast
 * `deadlock_timeout`, a second by default, after which autovacuum gives way. A role's limits are not meant for this work.
 */
const SETTINGS = sql`
  select set_config(name, case name when 'lock_timeout' then '2s' else '0' end, true) from pg_catalog.pg_settings
  where name in ('lock_timeout', 'statement_timeout', 'transaction_timeout')`
/** Lets the statements that queued meanwhile through. */
const BLOCKED_PAUSE_MS = 1000
/** About half a minute. */
const MAX_BLOCKED_TRIES = 10
const BLOCKED = new Set(['55P03', '40P01'])

const TURN_PAUSE_MS = 200
/** An hour, for another process's migration of large tables. */
const MAX_TURN_TRIES = 18_000
const NOT_OUR_TURN = Symbol('not our turn')

export interface Migration {
  query: Query
  /** Statements inside `work` may take as long as the server needs. */
  takeLong(work: () => Promise<void>): Promise<void>
}

/** Runs `work` in a transaction that no other migration of the schema runs beside. It may run again after a rollback. */
export async function withMigrationLock<Result>(
  driver: Driver,
  schemaName: string,
  work: (migration: Migration) => Promise<Result>,
): Promise<Result> {
  const inTime = callerOn(driver, 'background')
  const attempt = (): Promise<Result | typeof NOT_OUR_TURN> =>
    inTime((call, extend) =>
      call.transaction(async (send) => {
        const query: Query = (statement) => send<never>(statement).finally(extend)
        await query(SETTINGS)
        // To wait for the lock would hold a connection, and look like silence.
        const [lock] = await query<{ taken: boolean }>(
          sql`select pg_try_advisory_xact_lock(hashtext('meterstone'), hashtext(${schemaName}::text)) as taken`,
        )
        if (!lock?.taken) return NOT_OUR_TURN
        return work({ query, takeLong: (longWork) => whileAtWork(driver, call, extend, longWork) })
      }),
    )

  let blockedTries = 0
  for (let tries = 0; tries < MAX_TURN_TRIES; tries++) {
    try {
      const result = await attempt()
      if (result !== NOT_OUR_TURN) return result
      await sleep(TURN_PAUSE_MS)
    } catch (error) {
      if (!(error instanceof StoreError && BLOCKED.has(error.driverCode ?? ''))) throw error
      if (++blockedTries === MAX_BLOCKED_TRIES) throw blockedError(schemaName, error)
      await sleep(BLOCKED_PAUSE_MS)
    }
  }
  throw new StoreError(`another migration of schema ${show(schemaName)} has been running for an hour`)
}

function blockedError(schemaName: string, { cause, driverCode: code }: StoreError): StoreError {
  const problem = `an open transaction is using schema ${show(schemaName)}, so nothing was migrated`
  const remedy = 'Find it in pg_stat_activity, let it end, and migrate again'
  return new StoreError(Object.assign(new Error(`${problem}. ${remedy}`, { cause }), { code }))
}
