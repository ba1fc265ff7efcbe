import type { DrizzleDb, Query } from './driver.js'

interface Pool {
  connect(): Promise<PoolClient>
}

interface PoolClient {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>
  on(event: 'error', listener: () => void): unknown
  off(event: 'error', listener: () => void): unknown
  release(isBroken: boolean): void
}

/** The node-postgres pool under a Drizzle instance, if that is its driver. */
export function poolOf(db: DrizzleDb): Pool | undefined {
  const { $client } = db as { $client?: Pool }
  return $client && 'idleCount' in $client ? $client : undefined
}

/** Whether a Drizzle instance sits on a single node-postgres connection: a `Client`, or one taken from a pool. */
export function isOnOneClient(db: DrizzleDb): boolean {
  const { $client } = db as { $client?: { connectionParameters?: unknown } }
  return $client?.connectionParameters !== undefined
}

/**
 * A READ COMMITTED transaction on node-postgres. Drizzle's own never gives back a connection on which `begin` failed,
 * so each outage would shrink the host's pool for good.
 */
export async function inPoolTransaction<Result>(pool: Pool, work: (query: Query) => Promise<Result>): Promise<Result> {
  const client = await pool.connect()
  let isBroken = false
  const onBroken = (): void => {
    isBroken = true
  }
  // A cut connection also fails its query. Without a listener it would end the process.
  client.on('error', onBroken)
  try {
    await client.query('begin isolation level read committed')
    const result = await work(async ({ text, values }) => (await client.query(text, [...values])).rows as never[])
    await client.query('commit')
    return result
  } catch (error) {
    await client.query('rollback').catch(onBroken)
    throw error
  } finally {
    client.release(isBroken)
    client.off('error', onBroken)
  }
}
