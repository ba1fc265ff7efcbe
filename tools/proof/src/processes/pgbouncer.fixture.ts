import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { type Driver, freePort, serverUser } from '@meterstone/testbed'
import { onTestFinished } from 'vitest'
import { eventually } from './children.fixture.js'

/** With pipelining, a busy postgres.js pool can wait for ever for an answer from PgBouncer 1.18. */
const POSTGRES_JS_OPTIONS = '?prepare=false&max_pipeline=1'

export const pgbouncerPath = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin']
  .map((folder) => join(folder, 'pgbouncer'))
  .find(existsSync)

/** Starts PgBouncer in transaction mode in front of one database, for the length of the test. Resolves to its URL. */
export async function startPgBouncer(databaseUrl: string, driver: Driver) {
  const { hostname, port: serverPort, username, password, pathname } = new URL(databaseUrl)
  const login = `user=${username}${password && ` password=${decodeURIComponent(password)}`}`
  const port = await freePort()
  const folder = mkdtempSync(join(tmpdir(), 'meterstone-pgbouncer-'))
  const user = serverUser()
  if (user) chownSync(folder, user.uid, user.gid)
  // Few server connections, taken in turn and wiped after each transaction, so that any reliance on a session shows.
  const config = `
[databases]
pooled = host=${hostname} port=${serverPort || 5432} dbname=${pathname.slice(1)} ${login}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
server_reset_query = discard all
server_reset_query_always = 1
`
  writeFileSync(join(folder, 'pgbouncer.ini'), config)

  const pooler = spawn(pgbouncerPath as string, ['pgbouncer.ini'], { cwd: folder, stdio: 'ignore', ...user })
  onTestFinished(() => {
    pooler.kill('SIGKILL')
    rmSync(folder, { recursive: true })
  })
  await eventually(async () => {
    const socket = connect(port, '127.0.0.1')
    await once(socket, 'connect').finally(() => socket.destroy())
  })
  return `postgres://${username}@127.0.0.1:${port}/pooled${driver === 'postgres.js' ? POSTGRES_JS_OPTIONS : ''}`
}
