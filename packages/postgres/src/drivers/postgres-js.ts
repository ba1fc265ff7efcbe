import { ConfigError } from '@meterstone/core'
import type { Connection, Driver, Query } from '../database/driver.js'
import { BEGIN } from '../database/transaction.js'
import type { SQL } from '../sql/statement.js'
import { addressOf } from './address.js'
import { borrowFromVersion3 } from './postgres-js-3.js'
import { withoutTransforms } from './postgres-js-3-transforms.js'
import { type Pending, type Pool, type Prepare, prepare, rowsOf, type Sql } from './postgres-js-statement.js'
import { hasMethods, leftOpenError, otherPoolError, transactionAsDbError, wrongKindError } from './refusals.js'

/** What `postgres(url)` returns, in version 3.4 or 4 of postgres.js. */
export interface PostgresJsSql {
  unsafe(...args: never[]): unknown
  reserve(): unknown
}

/** What version 4 keeps of a connection. Each statement has the one that it was sent on. */
interface Wire {
  /** `I` outside a transaction. */
  status: string
  closed: unknown
  lease: unknown
  destroy(): void
}

/** A pool, a transaction or a reserved connection. */
export function isPostgresJs(db: unknown): boolean {
  return hasMethods(db, 'unsafe', 'typed')
}

export function postgresJsDriver(db: unknown): Driver {
  if (!isPostgresJs(db)) throw wrongKindError('db', 'what postgres(url) of postgres.js returns', db)
  if (!hasMethods(db, 'end')) throw transactionAsDbError()
  const pool = db as Pool
  // A statement is not sent until it is awaited.
  const isVersion3 = 'canceller' in pool.unsafe('')
  const untransformed = isVersion3 ? withoutTransforms(pool) : transformSwitch(pool)
  const statementOn =
    (sql: Sql): Prepare =>
    (statement) =>
      untransformed(prepare(sql, statement))
  return {
    pool,
    poolSize: Number(pool.options.max),
    address: addressIn(pool.options),
    borrow: isVersion3 ? () => borrowFromVersion3(pool, statementOn(pool)) : lenderOn(pool, statementOn),
    queryIn(tx): Query | undefined {
      if (tx === pool) return undefined
      if (!isPostgresJs(tx)) throw wrongKindError('tx', 'a transaction of postgres.js', tx)
      if (hasMethods(tx, 'end')) throw otherPoolError()
      return (statement) => rowsOf(statementOn(tx as Sql)(statement))
    },
  }
}

/** A reserved connection is never sent a second statement behind the first, which some poolers cannot bear. */
function lenderOn(pool: Pool, statementOn: (sql: Sql) => Prepare): () => Connection {
  // A pool of one lets the host send `begin` by hand. To reserve that connection and release it would close it.
  let onlyWire: Wire | undefined

  return () => {
    const isLeftOpen = onlyWire && !onlyWire.closed && !onlyWire.lease && onlyWire.status !== 'I'
    const reserving = isLeftOpen ? undefined : pool.reserve()
    let reserved: (Sql & { release(): void }) | undefined
    let last: Pending | undefined
    let hasBegun = false
    const wire = (): Wire | undefined => (last as { connection?: Wire } | undefined)?.connection
    return {
      ready: (reserving ?? Promise.reject(leftOpenError())).then((sql) => {
        reserved = sql
      }),
      async query<Row>(statement: SQL) {
        hasBegun ||= statement === BEGIN
        last = statementOn(reserved as Sql)(statement)
        const rows = await rowsOf<Row>(last)
        if (Number(pool.options.max) === 1) onlyWire = wire()
        if (!hasBegun && wire()?.status !== 'I') throw leftOpenError()
        return rows
      },
      release: () => reserved?.release(),
      discard: () => (reserved ? wire()?.destroy() : reserving?.cancel?.()),
    }
  }
}

function transformSwitch(pool: Pool): (pending: Pending) => Pending {
  const { column, row } = pool.options.transform
  if (!column.from && !row.from) return (pending) => pending
  if (hasMethods(pool.unsafe(''), 'transform')) return (pending) => pending.transform(false)
  throw new ConfigError('db', 'has a transform that this version of postgres.js cannot set aside. Upgrade it to 4.4')
}

function addressIn({ host, port, path, database, user, socket }: Pool['options']): string | undefined {
  if (socket || !database) return undefined
  const [, folder, socketPort] = /^(.*)\/\.s\.PGSQL\.(\d+)$/.exec(path || '') ?? []
  return addressOf({
    host: folder ?? (path || host.join()),
    port: socketPort ?? port.join(),
    database,
    user: typeof user === 'string' ? user : undefined,
  })
}
