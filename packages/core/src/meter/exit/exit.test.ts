import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { runFirstProcess, runHost } from './host.fixture.js'

const TRACK = `meterWith().track('acme', 'calls', 100);`

describe('when the process ends by itself', () => {
  it('no timer keeps it alive, the usage is stored, and its exit status stands', async () => {
    expect(await runHost(`${TRACK} process.exitCode = 3`)).toMatchObject({ ended: 3, said: ['stored 100'], errors: '' })
  })

  it('a store that fails is given up on, and the usage is printed', async () => {
    const host = await runHost(
      `meterWith({ flush: () => Promise.reject(new Error('down')) }).track('acme', 'calls', 100)`,
    )
    expect(host).toMatchObject({ ended: 0, unflushed: [{ tenantKey: 'acme', quantity: '100', maybeStored: true }] })
  })

  it('a store that hangs has until the deadline', async () => {
    const host = await runHost(
      `meterWith({ flush: hang, exitDeadlineMs: 50 }).track('acme', 'calls', 100); process.exitCode = 3`,
    )
    expect(host).toMatchObject({ ended: 3, unflushed: [{ quantity: '100' }] })
  })

  it('flushOnExit: false only prints', async () => {
    const host = await runHost(`meterWith({ flushOnExit: false }).track('acme', 'calls', 100)
      console.log(process.listenerCount('SIGTERM'))`)
    expect(host).toMatchObject({ ended: 0, said: ['0'], unflushed: [{ quantity: '100' }] })
  })
})

describe('on a signal', () => {
  it.each(['SIGTERM', 'SIGINT'])('%s stores the usage, and still ends the process', async (signal) => {
    const host = await runHost(`${TRACK} serve(); raise('${signal}')`)
    expect(host).toMatchObject({ ended: signal, said: ['stored 100'], errors: '' })
  })

  it.each([
    ['is stored', "raise('SIGTERM')", { said: ['committed 120'], unflushed: [] }],
    ['is printed if the host exits at once', 'process.exit()', { said: [], unflushed: [{ quantity: '120' }] }],
  ])('what running work has declared %s', async (_, ending, expected) => {
    const host = await runHost(`const inner = memoryStore()
      const applyHolds = (batch) => {
        for (const { quantity } of batch.ends) console.log('committed ' + quantity)
        return inner.applyHolds(batch)
      }
      createMeter({ store: { ...inner, applyHolds }, features: { tokens: {} } })
        .withQuota('acme', 'tokens', 1000, (hold) => { hold.add(120); ${ending}; return hang() })`)
    expect(host).toMatchObject(expected)
  })

  it('work that finishes during the last flush counts its rest, and nothing twice', async () => {
    const host = await runHost(`const inner = memoryStore(); let finish
      const applyHolds = async (batch) => {
        if (batch.ends.length > 0) finish()
        await store(batch.receipt, batch.ends)
        return inner.applyHolds(batch)
      }
      serve()
      createMeter({ store: { ...inner, applyHolds }, features: { tokens: {} } }).withQuota('acme', 'tokens', 1000, async (hold) => {
        hold.add(120)
        await new Promise((resolve) => { finish = resolve; raise('SIGTERM') })
        hold.add(30)
      })`)
    expect(host).toMatchObject({ ended: 'SIGTERM', said: ['stored 120', 'stored 30'], errors: '' })
  })

  it('what is tracked during the last flush is stored too', async () => {
    const host = await runHost(`
      const meter = meterWith({ flush(receipt, sums) {
        if (receipt.seq === 1) meter.track('acme', 'calls', 5)
        return store(receipt, sums)
      } })
      meter.track('acme', 'calls', 100); serve(); raise('SIGTERM')`)
    expect(host).toMatchObject({ ended: 'SIGTERM', said: ['stored 100', 'stored 5'], errors: '' })
  })

  it.each(['on', 'once', 'prependOnceListener'])(
    "the host's handler, added by %s, runs once and decides the end",
    async (on) => {
      // A meter that raised the signal again would do so before the second signal, which ends the host, is sent.
      const host = await runHost(`const server = serve()
      const flush = (...write) => store(...write).then(() => void setImmediate(raise, 'SIGUSR2'))
      meterWith({ flush }).track('acme', 'calls', 100)
      process.on('SIGUSR2', () => { process.exitCode = 7; clearInterval(server) })
      process.${on}('SIGTERM', () => console.log('host'))
      raise('SIGTERM')`)
      expect([host.ended, host.said.sort()]).toEqual([7, ['host', 'stored 100']])
    },
  )

  it.each([
    ['before', `meter.track('acme', 'calls', 100)`, ['stored 100', 'stored 1', 'stored 2']],
    ['after', '', ['stored 1', 'stored 2']],
  ])(
    'a host that finishes its requests has each flushed at once, with its first usage %s the signal',
    async (_, before, said) => {
      const host = await runHost(`const flushes = new (await import('node:events')).EventEmitter()
      const meter = meterWith({ onEvent: () => flushes.emit('flush') })
      const flushed = () => new Promise((resolve) => flushes.once('flush', () => setImmediate(resolve)))
      process.on('SIGTERM', async () => {
        if (${said.length} === 3) await flushed()
        for (const quantity of [1, 2]) { meter.track('acme', 'calls', quantity); await flushed() }
        process.exit()
      })
      ${before}; serve(); raise('SIGTERM')`)
      expect(host).toMatchObject({ ended: 0, said, errors: '' })
    },
  )

  it('the first process of a container ends too, so its work does not go on without a hold', async () => {
    const script = `await meterWith().withQuota('acme', 'calls', 100, async () => {
      console.log(process.pid); raise('SIGTERM')
      await new Promise((resolve) => setTimeout(resolve, 10000))
    })`
    expect(await runFirstProcess(script)).toMatchObject({ ended: 143, said: ['1'] })
  })

  it('a host that raises the signal again dies by it', async () => {
    const host = await runHost(`process.once('SIGTERM', raise); ${TRACK} serve(); raise('SIGTERM')`)
    expect(host).toMatchObject({ ended: 'SIGTERM', said: ['stored 100'] })
  })

  it('a store that hangs has until the deadline', async () => {
    const host = await runHost(
      `meterWith({ flush: hang, exitDeadlineMs: 50 }).track('acme', 'calls', 100); serve(); raise('SIGTERM')`,
    )
    expect(host).toMatchObject({ ended: 'SIGTERM', unflushed: [{ quantity: '100' }] })
  })

  it('a second signal does not wait', async () => {
    const host = await runHost(`const flush = () => { raise('SIGINT'); return hang() }
      meterWith({ flush, exitDeadlineMs: 3600000 }).track('acme', 'calls', 100); serve(); raise('SIGINT')`)
    expect(host).toMatchObject({ ended: 'SIGINT', unflushed: [{ quantity: '100' }] })
  })

  it("two copies of core both flush, and neither takes the other for the host's handler", async ({
    onTestFinished,
  }) => {
    const copy = mkdtempSync(join(tmpdir(), 'meterstone-copy-'))
    onTestFinished(() => rmSync(copy, { recursive: true }))
    cpSync(new URL('../../../dist', import.meta.url), copy, { recursive: true })
    writeFileSync(join(copy, 'package.json'), '{"type":"module"}')
    const host = await runHost(`const copy = await import(${JSON.stringify(join(copy, 'index.js'))})
      ${TRACK} meterWith({ create: copy.createMeter }).track('acme', 'calls', 5); serve(); raise('SIGTERM')`)
    expect(host).toMatchObject({ ended: 'SIGTERM', said: ['stored 100', 'stored 5'] })
  })
})

describe('what cannot be flushed is printed', () => {
  it.each([
    ['process.exit(4)', 4],
    [`throw new Error('crash')`, 1],
  ])('after %s', async (end, ended) => {
    const host = await runHost(`meterWith().track('a\\n\\x1b[2J', 'calls', 100); ${end}`)
    expect(host).toMatchObject({ ended, unflushed: [{ tenantKey: 'a\n\x1b[2J', feature: 'calls', quantity: '100' }] })
    expect(host.errors).not.toContain('\x1b')
  })

  it('in full, when it is more than a pipe holds', async () => {
    const host = await runHost(`const meter = meterWith()
      for (let tenant = 0; tenant < 20000; tenant++) meter.track(tenant, 'calls')
      process.exit()`)
    expect(host.unflushed).toHaveLength(20_000)
  })
})

it('many meters share one set of listeners, which the last close removes', async () => {
  const host = await runHost(`
    const count = () => console.log(['SIGTERM', 'SIGINT', 'beforeExit'].map((event) => process.listenerCount(event)).join())
    const meters = Array.from({ length: 30 }, () => meterWith({ flush: async () => {} }))
    for (const meter of meters) meter.track('acme', 'calls')
    count()
    await Promise.all(meters.map((meter) => meter.close()))
    count()`)
  expect(host).toMatchObject({ said: ['1,1,1', '0,0,0'], errors: '' })
})

it('with no process to watch, core loads and records, and track needs waitUntil', async () => {
  const host = await runHost(
    `try { meterWith().track('acme', 'calls') } catch (error) { console.log(error.option) }
    console.log((await meterWith().record('acme', 'calls', 1, { id: 'a' })).status)
    await new Promise((waitUntil) => meterWith({ waitUntil }).track('acme', 'calls', 100))`,
    'delete globalThis.process',
  )
  expect(host).toMatchObject({ ended: 0, said: ['waitUntil', 'recorded', 'stored 100'] })
})
