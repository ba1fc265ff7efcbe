import { execFile } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { SERVER_DRIVERS, startProxy } from '@meterstone/testbed'
import { expect, it, onTestFinished } from 'vitest'
import { meterOn, onDrivers, poolOn } from './meter.fixture.js'

/** The pool has first to be rid of its silent connections. */
const RECOVERY = { timeout: 120_000, interval: 100 }
const LARGE_EVENTS = fileURLToPath(new URL('large-events.fixture.mjs', import.meta.url))

onDrivers(SERVER_DRIVERS, (database, driver) => {
  it('1,000 concurrent events with 15 KB of properties fit a heap of 128 MB', async () => {
    const args = ['--max-old-space-size=128', LARGE_EVENTS, database.url, driver, 'large']
    expect((await promisify(execFile)(process.execPath, args)).stdout).toBe('5000\n')
  })
})

onDrivers(['node-postgres'], (database, driver) => {
  it('while the database says nothing, calls fail within 30 seconds, and their work never runs', async () => {
    const proxy = await startProxy(database.url)
    onTestFinished(proxy.close)
    const { meter, tenant } = meterOn(await poolOn(proxy.url, driver), { flushIntervalMs: 100 })
    const earlier = await meter.reserve(tenant, 'tokens', 50)
    proxy.silenceAll()
    meter.track(tenant, 'tokens', 3)

    const outcomes: Promise<{ kind: string; failed: boolean; waitedMs: number }>[] = []
    function observe(kind: string, call: Promise<unknown>) {
      const startedMs = performance.now()
      const outcome = (failed: boolean) => () => ({ kind, failed, waitedMs: performance.now() - startedMs })
      outcomes.push(call.then(outcome(false), outcome(true)))
    }
    let worked = 0
    observe('commit', earlier.commit(7))
    for (const endMs = performance.now() + 35_000; performance.now() < endMs; await sleep(100)) {
      for (let call = 0; call < 20; call++) {
        observe('record', meter.record(tenant, 'calls', 1, { id: `${outcomes.length}` }))
        observe(
          'withQuota',
          meter.withQuota(tenant, 'gb', 1, () => worked++),
        )
      }
    }
    proxy.up()

    const all = await Promise.all(outcomes)
    const count = (kind: string, failed: boolean) => all.filter((o) => o.kind === kind && o.failed === failed).length
    expect(Math.max(...all.map(({ waitedMs }) => waitedMs))).toBeLessThan(30_000)
    expect([count('commit', true), count('record', true), count('withQuota', true)]).not.toContain(0)
    expect(worked).toBe(count('withQuota', false))
    const witness = meterOn(database.db).meter
    await expect.poll(() => witness.usage(tenant, 'gb'), RECOVERY).toMatchObject({ used: worked, held: 0 })
    await expect.poll(() => witness.usage(tenant, 'tokens'), RECOVERY).toMatchObject({ used: 10, held: 0 })
  })
})
