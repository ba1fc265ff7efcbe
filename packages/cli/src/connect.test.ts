import { spawn, spawnSync } from 'node:child_process'
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createMeter } from '@meterstone/core'
import { postgresStore } from '@meterstone/postgres'
import { freePort, hasServer, serverUser } from '@meterstone/testbed'
import { expect, it, onTestFinished } from 'vitest'
import { commandOn, emptyDatabase, HOST } from './command.fixture.js'

const env = { PATH: `${process.env.PATH}:/usr/sbin` }
const hasPgBouncer = spawnSync('pgbouncer', ['--version'], { env }).status === 0

/** One server connection in transaction mode, wiped after each transaction, behind the password "secret". */
async function startPgBouncer(databaseUrl: string) {
  const { hostname, port, pathname, username, password } = new URL(databaseUrl)
  const folder = mkdtempSync(join(tmpdir(), 'meterstone-cli-'))
  chmodSync(folder, 0o755)
  const listenPort = await freePort()
  const settings = `[databases]
app = host=${hostname} port=${port || 5432} dbname=${pathname.slice(1)} user=${username} ${password && `password=${password}`}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${listenPort}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users.txt
pool_mode = transaction
default_pool_size = 1
server_reset_query_always = 1
`
  writeFileSync(join(folder, 'pgbouncer.ini'), settings)
  writeFileSync(join(folder, 'users.txt'), '"operator" "secret"\n')
  const child = spawn('pgbouncer', ['pgbouncer.ini'], { cwd: folder, env, ...serverUser() })
  onTestFinished(() => {
    child.kill('SIGKILL')
    rmSync(folder, { recursive: true })
  })
  await new Promise((up) => child.stderr.on('data', (log) => log.includes('process up') && up(true)))
  return (password: string) =>
    commandOn({ DATABASE_URL: `postgres://operator:${password}@127.0.0.1:${listenPort}/app` })
}

it.skipIf(!hasServer || !hasPgBouncer)('works through PgBouncer, and tells a wrong password in one line', async () => {
  const { db, url } = await emptyDatabase()
  const logIn = await startPgBouncer(url)
  const { json } = logIn('secret')

  expect(await json('migrate')).toMatchObject({ from: 0 })
  const meter = createMeter({ store: postgresStore(db), features: { tokens: {} }, flushOnExit: false })
  await meter.record('acme', 'tokens', 5, { id: 'one' })
  expect(await json('work', HOST, '--once')).toMatchObject({ destinations: { billing: { accepted: 1 } } })
  expect(await json('usage')).toMatchObject({ usage: [{ used: '5' }] })
  expect(await json('reconcile')).toMatchObject({ counters: [{ accepted: '5' }] })
  expect(await json('prune', '--before', '2999-01-01', '--yes')).toMatchObject({ items: 1 })
  expect(await json('retire', 'billing', '--note', 'x', '--yes')).toMatchObject({ applied: true })

  expect(await logIn('hunter2').meterstone('status')).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^meterstone: Cannot connect (?!.*hunter2).*authentication failed\n$/),
  })
})
