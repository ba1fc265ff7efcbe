import { execute, inNewDatabase } from '../database.js'
import { acceptedItems, openMeterstone, storedUsage } from '../meterstone.js'
import { figure, type Report, spreadOf } from '../report.js'
import { alternate } from '../rounds.js'
import { type Settings, tenantKey } from '../settings.js'
import { median } from '../statistics.js'
import { columnsWithStatistics, load } from './load.js'
import type { Probe, Sample, Subject } from './probes.js'
import { type Amounts, amountsOf } from './shape.js'

const MAX_RATIO = 1.5
/** A prime, so that the stride reaches every tenant before it repeats one. */
const STRIDE = 7919

interface Loaded extends Subject {
  url: string
  amounts: Amounts
}

/** Times each probe at the usual size and at ten times that, first without statistics and then with them. */
export function tenfold(probes: readonly Probe[], settings: Settings, report: Report): Promise<void> {
  report.section('tenfold', 'the usual size beside ten times that')
  return inNewDatabase(settings, (usual) =>
    inNewDatabase(settings, async (large) => {
      const subjects = [
        await openLoaded(usual, settings.usualTenants, report),
        await openLoaded(large, settings.usualTenants * 10, report),
      ]
      report.section('no statistics', 'straight after the load')
      await compare(probes, subjects, settings, report)
      for (const { url } of subjects) {
        report.total('columns with statistics', await columnsWithStatistics(url), 0)
        await execute(url, 'analyze')
      }
      report.section('analysed', 'after ANALYZE')
      await compare(probes, subjects, settings, report)
      for (const subject of subjects) await checkAndClose(subject, report)
    }),
  )
}

async function openLoaded(settings: Settings, tenants: number, report: Report): Promise<Loaded> {
  const shape = { tenants, settled: true }
  await load(settings, shape, report)
  const amounts = amountsOf(shape)
  let tenant = 0
  return {
    ...(await openMeterstone(settings)),
    url: settings.url,
    amounts,
    loadedItems: amounts.events,
    backlog: settings.probeBacklog,
    tally: { usage: 0, items: 0, wrongAnswers: 0 },
    nextTenant() {
      tenant = (tenant + STRIDE) % tenants
      return tenantKey(tenant)
    },
  }
}

async function compare(
  probes: readonly Probe[],
  subjects: Loaded[],
  settings: Settings,
  report: Report,
): Promise<void> {
  const rows: string[][] = []
  for (const { label, withinMs, open } of probes) {
    const samples = await Promise.all(subjects.map(open))
    const [usual = [], large = []] = await alternate(samples, settings.rounds, (sample) => round(sample, settings))
    const ratio = median(large) / median(usual)
    const [value, limit, unit] = withinMs ? [median(large), withinMs, ' ms'] : [ratio, MAX_RATIO, '×']
    const target = `≤ ${figure(limit)}${unit}`
    const verdict = report.verdict(`${label}: ${figure(value)}${unit}, must be ${target}`, value <= limit)
    const figures = [usual, large].flatMap((times) => [figure(median(times)), spreadOf(times)])
    rows.push([label, ...figures, `${figure(ratio)}×`, `${target} ${verdict}`])
  }
  report.table(['operation', 'usual ms', 'spread', 'tenfold ms', 'spread', 'ratio', 'must be'], rows)
  for (const { outbox } of subjects) await outbox.drain()
}

/** The median of as many samples as fit in a round. There is at least one. */
async function round(sample: Sample, { probeMs }: Settings): Promise<number> {
  const times: number[] = []
  const deadline = performance.now() + probeMs
  do times.push(await sample())
  while (performance.now() < deadline)
  return median(times)
}

async function checkAndClose({ url, amounts, tally, outbox, delivered, close }: Loaded, report: Report): Promise<void> {
  report.total('wrong answers', tally.wrongAnswers, 0)
  report.total('usage', await storedUsage(url), amounts.usage + tally.usage)
  report.total('delivered items', delivered(), tally.items)
  report.total('accepted items', await acceptedItems(outbox), amounts.accepted + tally.items)
  await close()
}
