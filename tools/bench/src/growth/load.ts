import type { Period } from '@meterstone/core'
import { execute, selectNumber, withClient } from '../database.js'
import { acceptedItems, DESTINATION, type Meterstone, openMeterstone, storedUsage } from '../meterstone.js'
import { figure, type Report } from '../report.js'
import { timed } from '../rounds.js'
import { type Settings, tenantKey } from '../settings.js'
import { sum } from '../statistics.js'
import { fill } from './fill.js'
import { closingStatements, statementsByTable } from './rows.js'
import { amountsOf, MONTHS, type Shape } from './shape.js'

/** Fills an empty database by SQL, and checks it with Meterstone's own reads. Autovacuum is left off for its tables. */
export async function load(settings: Settings, shape: Shape, report: Report): Promise<void> {
  const { url } = settings
  const meterstone = await openMeterstone(settings)
  const ms = await timed(async () => {
    // This stores the destination.
    await meterstone.outbox.drain()
    await setAutovacuum(url, false)
    const tables = Object.entries(statementsByTable(shape, recentPeriods(meterstone)))
    await Promise.all(tables.map(([table, inserts]) => fill(url, `meterstone.${table}`, inserts)))
    await execute(url, closingStatements(shape))
    // Otherwise the load would still be on its way to the disk while it is measured.
    await execute(url, 'checkpoint')
  })

  const { counters, events, usage, accepted } = amountsOf(shape)
  const kind = shape.settled ? 'events with settled items' : 'events to deliver'
  report.line(`loaded ${figure(counters)} counters and ${figure(events)} ${kind} in ${figure(ms / 1000)} s`)
  report.total('loaded usage', await storedUsage(url), usage)
  report.total('loaded accepted items', await acceptedItems(meterstone.outbox), accepted)
  await checkBooks(meterstone, shape, report)
  await meterstone.close()
}

/** Reconciles three tenants. Their usage must all have been answered if `settled`, and otherwise all be unstaged. */
export async function checkBooks({ outbox }: Meterstone, shape: Shape, report: Report): Promise<void> {
  const { tenants, settled } = shape
  for (const key of [0, Math.floor(tenants / 2), tenants - 1].map(tenantKey)) {
    const { counters } = await outbox.reconcile({ destination: DESTINATION, tenantKey: key })
    const total = (part: 'counted' | 'unstaged' | 'accepted' | 'rejected'): number =>
      sum(counters.map((counter) => Number(counter[part])))
    report.total(`counters of ${key}`, counters.length, MONTHS)
    const found = settled ? total('accepted') + total('rejected') : total('unstaged')
    report.total(`${settled ? 'answered' : 'unstaged'} usage of ${key}`, found, total('counted'))
  }
}

export function setAutovacuum(url: string, enabled: boolean): Promise<void> {
  return withClient(url, async (client) => {
    const { rows } = await client.query('select relid::regclass::text as name from pg_stat_user_tables')
    for (const { name } of rows) await client.query(`alter table ${name} set (autovacuum_enabled = ${enabled})`)
  })
}

export const columnsWithStatistics = (url: string): Promise<number> =>
  selectNumber(url, `select count(*) from pg_stats where schemaname = 'meterstone'`)

function recentPeriods({ meter }: Meterstone): Period[] {
  let oldest = meter.period(tenantKey(0))
  const periods = [oldest]
  while (periods.length < MONTHS) {
    oldest = meter.period(tenantKey(0), new Date(oldest.start.getTime() - 1))
    periods.unshift(oldest)
  }
  return periods
}
