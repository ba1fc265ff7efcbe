import { inNewDatabase } from '../database.js'
import { acceptedItems, openMeterstone } from '../meterstone.js'
import { inChild } from '../process/in-child.js'
import { figure, type Report } from '../report.js'
import type { Settings } from '../settings.js'
import { median, peak } from '../statistics.js'
import { checkBooks, load, setAutovacuum } from './load.js'
import { amountsOf, EVENTS_PER_TENANT } from './shape.js'
import { residentDuring } from './watch.js'

export const MAX_RESIDENT_MB = 300
/** Checkpoints and vacuums move single tenths by more than this, so medians of three are compared. */
const MAX_SLOWDOWN = 1.25

interface Measured {
  delivered: number
  ms: number
  peakMb: number
  /** Items a second, in each tenth of the backlog. */
  rates: number[]
}

export function backlog(settings: Settings, report: Report): Promise<void> {
  const shape = { tenants: settings.backlogTenants, settled: false }
  const { events } = amountsOf(shape)
  report.section('backlog', `one drain of ${figure(events)} events`)
  return inNewDatabase(settings, async (own) => {
    await load(own, shape, report)
    await setAutovacuum(own.url, true)
    const child = await inChild<ReturnType<typeof drainer>>(new URL(import.meta.url), 'drainer', own)
    const { delivered, ms, peakMb, rates } = await child.call('measure')
    await child.end()
    report.line(`${figure((delivered / ms) * 1000)} a second; in each tenth: ${rates.map(figure).join('  ')}`)
    const slowdown = median(rates.slice(0, 3)) / median(rates.slice(-3))
    report.atMost('time of the last three tenths against the first three', slowdown, MAX_SLOWDOWN, '×')
    report.atMost('peak resident memory', peakMb, MAX_RESIDENT_MB, ' MB')

    const meterstone = await openMeterstone(own)
    report.total('delivered items', delivered, events)
    report.total('accepted items', await acceptedItems(meterstone.outbox), events)
    await checkBooks(meterstone, { ...shape, settled: true }, report)
    await meterstone.close()
  })
}

/** Runs in the child. */
export function drainer(settings: Settings): { measure(): Promise<Measured> } {
  const tenth = (settings.backlogTenants * EVENTS_PER_TENANT) / 10
  return {
    async measure() {
      const rates: number[] = []
      const { outbox, delivered } = await openMeterstone(settings, (total) => {
        if (total < (rates.length + 1) * tenth) return
        const now = performance.now()
        const rate = ((total - mark.total) / (now - mark.at)) * 1000
        while (total >= (rates.length + 1) * tenth) rates.push(rate)
        mark = { total, at: now }
      })
      const started = performance.now()
      let mark = { total: 0, at: started }
      const resident = await residentDuring(() => outbox.drain())
      return { delivered: delivered(), ms: performance.now() - started, peakMb: peak(resident), rates }
    },
  }
}
