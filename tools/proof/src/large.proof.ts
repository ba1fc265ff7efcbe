import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { createMeter } from '@meterstone/core'
import { accepted, createJournal } from '@meterstone/exporter-kit'
import { createOutbox } from '@meterstone/outbox'
import { migrate, postgresStore } from '@meterstone/postgres'
import { connect, createDatabase, hasServer } from '@meterstone/testbed'
import { describe, expect, it, onTestFinished } from 'vitest'

const LONG_PAYLOADS = fileURLToPath(new URL('long-payloads.fixture.mjs', import.meta.url))
const PATIENTLY = { timeout: 240_000, interval: 100 }
const COUNTERS = 300_000

async function emptyDatabase() {
  const { url, drop } = await createDatabase()
  onTestFinished(drop)
  return url
}

function exporterThat(take) {
  const deliver = async (items) => {
    take(items)
    return items.map(({ id }) => ({ id, outcome: accepted() }))
  }
  return { describe: createJournal().describe, deliver }
}

describe.skipIf(!hasServer)('at a large size', { timeout: 300_000 }, () => {
  it.each([
    ['postgres.js', 'events'],
    ['node-postgres', 'windows'],
  ])('1,500 payloads of 200,000 characters fit a heap of 256 MB, on %s as %s', async (driver, mode) => {
    const args = ['--max-old-space-size=256', LONG_PAYLOADS, await emptyDatabase(), driver, mode]
    expect((await promisify(execFile)(process.execPath, args)).stdout).toBe('1500\n')
  })

  it('destinations are added over 300,000 counters, with statement_timeout at 1 s, while another delivers', async () => {
    const url = await emptyDatabase()
    const admin = await connect(url)
    onTestFinished(admin.close)
    await migrate(admin.db)
    const delivered = { billing: 0, all: 0, recent: 0 }
    const counting = (name) => ({
      exporter: exporterThat((items) => {
        for (const { payload } of items) delivered[name] += Number(payload.quantity)
      }),
    })
    const billing = { ...counting('billing'), features: ['live'] }
    const meter = createMeter({ store: postgresStore(admin.db), features: { stored: {}, live: {} } })
    for (let n = 0; n < COUNTERS; n++) meter.track(`t${n}`, 'stored')
    await meter.flush()
    await createOutbox({ store: postgresStore(admin.db), destinations: { billing } }).drain()

    await admin.db.execute(`alter database ${new URL(url).pathname.slice(1)} set statement_timeout = '1s'`)
    const strict = await connect(url)
    onTestFinished(strict.close)
    const errors: Error[] = []
    const outbox = createOutbox({
      store: postgresStore(strict.db),
      windowSeconds: 0,
      onError: (error) => errors.push(error),
      destinations: {
        billing,
        all: { ...counting('all'), features: ['stored'], startFrom: 'beginning' },
        recent: { ...counting('recent'), features: ['stored'], mode: 'events', startFrom: 'now' },
      },
    })
    onTestFinished(outbox.stop)
    outbox.start()

    const catchUps = async () => (await admin.db.execute('select from meterstone.catch_ups')).length
    await expect.poll(catchUps, PATIENTLY).toBeGreaterThan(0)
    await meter.record('acme', 'live', 7, { id: 'meanwhile' })
    await expect.poll(() => delivered.billing, PATIENTLY).toBe(7)
    expect(await catchUps()).toBeGreaterThan(0)

    await expect.poll(catchUps, PATIENTLY).toBe(0)
    await meter.record('t1', 'stored', 5, { id: 'afterwards' })
    await expect.poll(() => delivered, PATIENTLY).toEqual({ billing: 7, all: COUNTERS + 5, recent: 5 })
    await outbox.stop()
    expect(await outbox.retire('all', { note: 'In steps too' })).toEqual({ items: 0, owed: [] })
    expect([errors, (await outbox.status()).concerns]).toEqual([[], []])
    await meter.close()
  })
})
