import { ConfigError } from '@meterstone/core'
import type { Connection, Driver, Query } from '../database/driver.js'
import type { SQL } from '../sql/statement.js'
import { pgAddress } from './address.js'
import { borrowFrom, DEFAULT_POOL_SIZE, type PoolSettings } from './node-postgres.js'
import { hasMethods, otherPoolError, transactionAsDbError, wrongKindError } from './refusals.js'

/** A `PrismaClient` with the adapter from `@prisma/adapter-pg`. */
export interface PrismaDb {
  $queryRawUnsafe(text: string, ...values: never[]): unknown
  $connect(): Promise<void>
}

interface Prisma {
  $queryRawUnsafe(text: string, ...values: unknown[]): Promise<unknown[]>
  _engineConfig?: { adapter?: Adapter }
}

interface Adapter {
  adapterName: string
  config: PoolSettings
  /** The host's own pool, if it gave the adapter one and not settings. */
  externalPool: object | null
  connect(): Promise<{ underlyingDriver(): { options: { allowExitOnIdle: boolean } } }>
}

const pools = new WeakMap<Adapter, Promise<object>>()

/**
 * Prisma can neither lend a connection nor close a silent one, so only statements in the host's transaction go through
 * it. The others go to a node-postgres pool that comes from its adapter.
 */
export function prismaDriver(db: unknown): Driver {
  if (!hasMethods(db, '$queryRawUnsafe')) throw wrongKindError('db', 'a PrismaClient', db)
  if (isTransaction(db)) throw transactionAsDbError()
  const adapter = adapterOf(db)
  if (adapter?.adapterName !== '@prisma/adapter-pg') {
    throw new ConfigError('db', 'must be a PrismaClient whose adapter is PrismaPg, from @prisma/adapter-pg')
  }
  return {
    pool: adapter.externalPool ?? adapter,
    poolSize: adapter.config.max ?? DEFAULT_POOL_SIZE,
    address: pgAddress(adapter.config),
    borrow: () => borrowOnceKnown(poolOf(adapter)),
    queryIn(tx): Query | undefined {
      if (!hasMethods(tx, '$queryRawUnsafe')) throw wrongKindError('tx', 'an interactive transaction of Prisma', tx)
      if (isTransaction(tx)) {
        return async <Row>({ text, values }: SQL) => (await (tx as Prisma).$queryRawUnsafe(text, ...values)) as Row[]
      }
      if (adapterOf(tx) === adapter) return undefined
      throw otherPoolError()
    },
  }
}

function isTransaction(client: unknown): boolean {
  return !hasMethods(client, '$connect')
}

function adapterOf(client: unknown): Adapter | undefined {
  return (client as Prisma)._engineConfig?.adapter
}

function poolOf(adapter: Adapter): Promise<object> {
  const pool = pools.get(adapter) ?? openPool(adapter)
  pools.set(adapter, pool)
  return pool
}

async function openPool(adapter: Adapter): Promise<object> {
  const pool = (await adapter.connect()).underlyingDriver()
  // From settings the adapter has made a second pool, which nobody will end. Its connections close when they are idle.
  if (pool !== adapter.externalPool) pool.options.allowExitOnIdle = true
  return pool
}

function borrowOnceKnown(pool: Promise<object>): Connection {
  let connection: Connection | undefined
  return {
    ready: pool.then((known) => {
      connection = borrowFrom(known)
      return connection.ready
    }),
    query: (statement) => (connection as Connection).query(statement),
    release: () => connection?.release(),
    discard: () => connection?.discard(),
  }
}
