import { App, FEATURES, TENANTS } from './actors/app.js'
import { auditBooks } from './auditor/books.js'
import { type Counter, counterOf } from './auditor/counter.js'
import type { Cast } from './cast.js'
import type { Host, Scene } from './scene.js'

const MONTHS = [new Date('2026-01-15'), new Date('2026-02-15')]
/** Longer than any back-off, hold or abandoned claim lasts. */
const LEAP_MS = 20 * 60_000
const ROUND_MS = 1500
const MAX_ROUNDS = 30
const PATIENCE_MS = 120_000

/** The second half of a run: the faults end, all must settle with no restart, and the auditor checks the books. */
export async function calm(scene: Scene, { apps, workers, caller, operator, recoverer }: Cast): Promise<void> {
  const { world } = scene
  const { scheduler } = world

  async function finish(what: string, { process }: Host, work: () => Promise<unknown>): Promise<void> {
    let done = false
    void process
      .run(work)
      .catch((error) => world.expect(false, 'recovery', `${what} failed: ${error}`))
      .finally(() => {
        done = true
      })
    await scheduler.runFor(PATIENCE_MS, () => done)
    world.expect(done, 'recovery', `${what} did not end`)
  }

  world.healed = true
  world.note('world', 'heals')
  for (const { host } of [...apps, ...workers]) host.process.wake()
  scheduler.leap(LEAP_MS)
  await scheduler.runFor(ROUND_MS)
  const reader = new App(scene)
  await finish('repeating events', reader.host, () => caller.repeatUnacknowledged(reader))
  for (const app of apps) await finish('close()', app.host, () => app.flush('close'))
  await finish('recovering', reader.host, () => reader.flush())
  world.expect(scene.disk.files.length === 0, 'promise 10', `${scene.disk.files.length} spool files are left`)
  await finish('recovering copies', recoverer.host, () => recoverer.recoverAllAgain())

  // Usage may be waiting for a window when no item is open, so it takes two quiet rounds in a row.
  for (let round = 0, quiet = 0; quiet < 2; round++) {
    const open = [...scene.items.items.values()].filter(({ state }) => state !== 'accepted' && state !== 'discarded')
    if (round === MAX_ROUNDS) return world.expect(false, 'recovery', `items ${open.map(({ id }) => id)} never settled`)
    const known = scene.items.items.size
    scheduler.leap(LEAP_MS)
    if (open.length > 0) operator.begin('resolveParked')
    await scheduler.runFor(ROUND_MS)
    quiet = open.length === 0 && !operator.busy && scene.items.items.size === known ? quiet + 1 : 0
  }
  for (const worker of workers) await finish('stop()', worker.host, () => worker.stop())

  const totals = new Map<Counter, number>()
  await finish('reading usage', reader.host, () => readTotals(scene, reader, totals))
  await finish('reading the books', operator.host, () => auditBooks(scene, operator.outbox, totals))
}

async function readTotals({ world, usage }: Scene, { meter }: App, totals: Map<Counter, number>): Promise<void> {
  for (const tenant of TENANTS) {
    for (const feature of Object.keys(FEATURES)) {
      for (const at of MONTHS) {
        const counter = counterOf(tenant, feature, at)
        const { used, held } = await meter.usage(tenant, feature, { at })
        world.expect(held === 0, 'holds', `${counter} still has ${held} held`)
        usage.check(counter, used)
        totals.set(counter, used)
      }
    }
  }
}
