import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { Writable } from 'node:stream'
import { fileURLToPath } from 'node:url'
import { createMeter } from '@meterstone/core'
import { accepted, type Destination, type Outcome } from '@meterstone/exporter-kit'
import { createOutbox } from '@meterstone/outbox'
import { migrate, postgresStore } from '@meterstone/postgres'
import { openDatabase } from '@meterstone/testbed'
import { onTestFinished, vi } from 'vitest'
import { run } from './index.js'

const BIN = fileURLToPath(new URL('../bin/meterstone.js', import.meta.url))
export const HOST = fileURLToPath(new URL('./host.fixture.mjs', import.meta.url))

type Env = Record<string, string | undefined>

/** Starts the built command, with nothing of the test's own environment. */
export function start(args: string[], env: Env) {
  const child = spawn(process.execPath, [BIN, ...args], { env })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text
    })
  }
  onTestFinished(() => void child.kill('SIGKILL'))
  return { child, output, ended: once(child, 'close').then(([code]) => ({ code, ...output })) }
}

/** Runs the command in this process, which is many times quicker. One runs at a time. */
async function runHere(args: string[], env: Env) {
  const output = { stdout: '', stderr: '' }
  const spies = (['stdout', 'stderr'] as const).map((name) => {
    const stream = new Writable({
      write(text, _, done) {
        output[name] += text
        done()
      },
    })
    return vi.spyOn(process, name, 'get').mockReturnValue(stream)
  })
  vi.stubEnv('DATABASE_URL', env.DATABASE_URL)
  try {
    return { code: await run(args), ...output }
  } finally {
    vi.unstubAllEnvs()
    for (const spy of spies) spy.mockRestore()
  }
}

export function commandOn(env: Env) {
  // A host's module is loaded once in a process, and leaves its pool open.
  const meterstone = (...args: string[]) =>
    args.some((argument) => argument.endsWith('.mjs')) ? start(args, env).ended : runHere(args, env)
  async function json(...args: string[]) {
    const { stdout, stderr } = await meterstone(...args, '--json')
    return JSON.parse(stdout || stderr)
  }
  return { meterstone, json }
}

export async function emptyDatabase() {
  const { db, url, close } = await openDatabase('postgres.js')
  onTestFinished(close)
  return { db, url, ...commandOn({ DATABASE_URL: url }) }
}

/** A host whose provider gives each tenant the outcome in `outcomes`, and accepts the others. */
export async function openApp(outcomes: Record<string, Outcome> = {}, billing: Partial<Destination> = {}) {
  const database = await emptyDatabase()
  await migrate(database.db)
  const store = postgresStore(database.db)
  const meter = createMeter({ store, features: { tokens: {}, gb: { decimals: 3 } }, flushOnExit: false })
  const exporter: Destination['exporter'] = {
    describe: () => ({
      maxBatch: 500,
      idempotencyHorizonSeconds: 86_400,
      timestampWindow: { pastSeconds: 1e9, futureSeconds: 300 },
      supports: ['usage_window', 'event', 'correction'],
    }),
    deliver: async (items) => items.map(({ id, tenantKey }) => ({ id, outcome: outcomes[tenantKey] ?? accepted() })),
  }
  const outbox = createOutbox({ store, destinations: { billing: { exporter, ...billing } }, onError() {} })

  async function use(tokens: Record<string, number>) {
    for (const [tenant, quantity] of Object.entries(tokens)) meter.track(tenant, 'tokens', quantity)
    await meter.flush()
  }
  const bill = (tokens: Record<string, number>) => use(tokens).then(() => outbox.drain())
  const idOf = async (tenantKey: string) => (await outbox.list({ tenantKey })).items[0].id
  const counts = async () => (await outbox.status()).destinations.billing
  return { ...database, meter, outbox, use, bill, idOf, counts }
}
