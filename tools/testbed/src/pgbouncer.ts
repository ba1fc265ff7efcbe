import { spawn } from 'node:child_process'
import { existsSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { freePort } from './cluster.js'
import { createScratch } from './scratch.js'

const program = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin']
  .map((folder) => join(folder, 'pgbouncer'))
  .find(existsSync)

/** Whether PgBouncer is installed. Suites that need it are skipped without it. */
export const hasPgBouncer: boolean = program !== undefined

/**
 * Starts PgBouncer in transaction mode in front of one database, behind a password. Its few server connections are
 * taken in turn and wiped after each transaction, so that any reliance on a session shows.
 */
export async function startPgBouncer(
  databaseUrl: string,
  serverConnections = 3,
): Promise<{ url: string; remove(): Promise<void> }> {
  if (!program) throw new Error('PgBouncer is not installed: there is no pgbouncer on PATH')
  const { hostname, port: serverPort, username, password, pathname } = new URL(databaseUrl)
  const login = `user=${username}${password && ` password=${decodeURIComponent(password)}`}`
  const port = await freePort()
  const { folder, asServer, remove } = createScratch('meterstone-pgbouncer-', ['sh', '-c', 'kill -KILL "$(cat pid)"'])
  const settings = `[databases]
pooled = host=${hostname} port=${serverPort || 5432} dbname=${pathname.slice(1)} ${login}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
pidfile = pid
auth_type = scram-sha-256
auth_file = users.txt
pool_mode = transaction
default_pool_size = ${serverConnections}
server_round_robin = 1
server_reset_query_always = 1
`
  writeFileSync(join(folder, 'pgbouncer.ini'), settings)
  writeFileSync(join(folder, 'users.txt'), '"app" "secret"\n')

  const pooler = spawn(program, ['pgbouncer.ini'], { ...asServer, stdio: ['ignore', 'ignore', 'pipe'] })
  let log = ''
  const isUp = await new Promise((resolve) => {
    pooler.on('close', () => resolve(false))
    pooler.stderr.on('data', (text) => {
      log += text
      if (log.includes('process up')) resolve(true)
    })
  })
  if (isUp) return { url: `postgres://app:secret@127.0.0.1:${port}/pooled`, remove }
  await remove()
  throw new Error(`PgBouncer did not start: ${log}`)
}
