import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { delimiter, join } from 'node:path'
import { promisify } from 'node:util'
import { createScratch } from './scratch.js'

const DEBIAN_VERSIONS = '/usr/lib/postgresql'

/** A Postgres server of our own, on loopback. */
export interface Cluster {
  url: string
  /** Stops the server with no checkpoint, as a power cut would. */
  crash(): Promise<void>
  start(): Promise<void>
  remove(): Promise<void>
}

/** The folder with `initdb` and `pg_ctl`, if Postgres is installed. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : []
  const debian = versions.sort((a, b) => Number(b) - Number(a)).map((version) => join(DEBIAN_VERSIONS, version, 'bin'))
  return [...(process.env.PATH ?? '').split(delimiter), ...debian].find((folder) => existsSync(join(folder, 'initdb')))
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

/** Starts a throwaway server, with Postgres's own defaults apart from `settings`. It ends with this process. */
export async function startCluster(settings: Record<string, string | number> = {}): Promise<Cluster> {
  const binaries = findPostgres()
  if (!binaries) throw new Error('Postgres is not installed: there is no initdb on PATH')
  const stopAtOnce = ['-m', 'immediate', '-w', 'stop']
  const { folder, asServer, remove } = createScratch('meterstone-pg-', [
    join(binaries, 'pg_ctl'),
    '-D',
    'data',
    ...stopAtOnce,
  ])
  const data = join(folder, 'data')
  const run = async (program: string, ...args: string[]): Promise<void> => {
    await promisify(execFile)(join(binaries, program), ['-D', data, ...args], asServer)
  }

  const port = await freePort()
  const flags = Object.entries({ listen_addresses: '127.0.0.1', port, unix_socket_directories: folder, ...settings })
    .map(([name, value]) => `-c ${name}=${value}`)
    .join(' ')
  const start = (): Promise<void> => run('pg_ctl', '-l', join(folder, 'log'), '-o', flags, '-w', 'start')
  const crash = (): Promise<void> => run('pg_ctl', ...stopAtOnce)

  try {
    await run('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync')
    await start()
  } catch (error) {
    await remove()
    throw error
  }
  return { url: `postgres://postgres@127.0.0.1:${port}/postgres`, crash, start, remove }
}
