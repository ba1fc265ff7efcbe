import type { Pruned } from '@meterstone/outbox'
import { inNewDatabase } from '../database.js'
import { acceptedItems, openMeterstone, recordMany, storedUsage } from '../meterstone.js'
import { inChild } from '../process/in-child.js'
import { figure, type Report } from '../report.js'
import { type Settings, tenantKey } from '../settings.js'
import { peak } from '../statistics.js'
import { MAX_RESIDENT_MB } from './backlog.js'
import { checkBooks, load, setAutovacuum } from './load.js'
import { amountsOf } from './shape.js'
import { residentDuring } from './watch.js'

/** Memory that grew with the work done would nearly double from the first half to the second. */
const MAX_GROWTH = 1.25

interface Measured extends Pruned {
  ms: number
  residentMb: number[]
}

export function prune(settings: Settings, report: Report): Promise<void> {
  const shape = { tenants: settings.backlogTenants, settled: true }
  const { events, usage, accepted, rejected } = amountsOf(shape)
  const undelivered = settings.probeBacklog
  report.section('prune', `${figure(events)} events and their items, beside ${figure(undelivered)} undelivered`)
  return inNewDatabase(settings, async (own) => {
    await load(own, shape, report)
    await setAutovacuum(own.url, true)
    const meterstone = await openMeterstone(own)
    await recordMany(meterstone.meter, undelivered, tenantKey)
    const child = await inChild<ReturnType<typeof pruner>>(new URL(import.meta.url), 'pruner', own)
    const { ms, residentMb, ...pruned } = await child.call('measure')
    await child.end()
    const half = Math.floor(residentMb.length / 2)
    report.line(`took ${figure(ms / 1000)} s, from ${figure(residentMb[0] as number)} MB of resident memory`)
    report.atMost('peak resident memory', peak(residentMb), MAX_RESIDENT_MB, ' MB')
    const growth = peak(residentMb.slice(half)) / peak(residentMb.slice(0, half))
    report.atMost('peak of the second half against the first', growth, MAX_GROWTH, '×')

    report.total('pruned items', pruned.items, events - rejected)
    report.total('pruned events', pruned.events, events - rejected)
    report.total('usage', await storedUsage(own.url), usage + undelivered)
    await meterstone.outbox.drain()
    report.total('items delivered afterwards', meterstone.delivered(), undelivered)
    report.total('accepted items', await acceptedItems(meterstone.outbox), accepted + undelivered)
    await checkBooks(meterstone, shape, report)
    await meterstone.close()
  })
}

/** Runs in the child. */
export function pruner(settings: Settings): { measure(): Promise<Measured> } {
  return {
    async measure() {
      const { outbox } = await openMeterstone(settings)
      const started = performance.now()
      const pruning = outbox.prune({ before: outbox.clock.now() })
      const residentMb = await residentDuring(() => pruning)
      return { ...(await pruning), ms: performance.now() - started, residentMb }
    },
  }
}
