import { findPostgres, startCluster } from './cluster.js'

/** Gives the tests a Postgres server in `TEST_DATABASE_URL`, unless they have one or none is installed. */
export default async function setup(): Promise<(() => Promise<void>) | undefined> {
  if (process.env.TEST_DATABASE_URL || !findPostgres()) return undefined
  const cluster = await startCluster({ fsync: 'off', max_connections: 200 })
  process.env.TEST_DATABASE_URL = cluster.url
  return cluster.remove
}
