import { createMeter, daily } from '@meterstone/core'
import { inNewDatabase } from '../database.js'
import { LIMIT, openMeterstone } from '../meterstone.js'
import { figure, type Report } from '../report.js'
import { alternate, timed } from '../rounds.js'
import type { Settings } from '../settings.js'
import { median } from '../statistics.js'

const MAX_RATIO = 1.5
const FEW = 10
const TENANT = 'acme'
/** Enough new values that their flush, and not its round trip, is what is timed. */
const VALUES_PER_SAMPLE = 200
const VALUES_PER_FLUSH = 50_000
const SAMPLES_PER_ROUND = 30

/** One tenant in a database of its own. */
interface Subject {
  operations: Record<string, () => Promise<unknown>>
  check(): Promise<void>
}

/** Times one tenant with many members and unique values beside one with ten of each. */
export function combinations(settings: Settings, report: Report): Promise<void> {
  const [members, values] = [settings.flushedCounters, 10 * settings.flushedCounters]
  report.section('combinations', `${figure(members)} members and ${figure(values)} unique values, beside ten of each`)
  return inNewDatabase(settings, (few) =>
    inNewDatabase(settings, async (many) => {
      const subjects = [await open(few, FEW, FEW, report), await open(many, members, values, report)]
      for (const label of Object.keys((subjects[0] as Subject).operations)) {
        const round = async ({ operations }: Subject): Promise<number> => {
          const times: number[] = []
          while (times.length < SAMPLES_PER_ROUND) times.push(await timed(operations[label] as () => Promise<unknown>))
          return median(times)
        }
        const [small = 0, large = 0] = (await alternate(subjects, settings.rounds, round)).map(median)
        report.atMost(`${label}, ${figure(small)} ms with ten`, large / small, MAX_RATIO, '×')
      }
      for (const subject of subjects) await subject.check()
    }),
  )
}

async function open(settings: Settings, members: number, values: number, report: Report): Promise<Subject> {
  const { store, close } = await openMeterstone(settings)
  const limits = { day: { limit: LIMIT, periodSource: daily() }, member: { limit: LIMIT, per: ['member'] } } as const
  const meter = createMeter({
    store,
    features: { messages: { dimensions: ['member'], limit: LIMIT, limits }, users: { aggregation: 'unique' } },
  })
  let [messages, users] = [0, 0]
  const byNextMember = () => ({ dimensions: { member: `member_${messages++ % members}` } })
  async function trackValues(count: number): Promise<void> {
    for (const end = users + count; users < end; users++) meter.track(TENANT, 'users', crypto.randomUUID())
    await meter.flush()
  }

  while (messages < members) meter.track(TENANT, 'messages', 1, byNextMember())
  while (users < values) await trackValues(Math.min(VALUES_PER_FLUSH, values - users))
  return {
    operations: {
      'withQuota under three limits': () => meter.withQuota(TENANT, 'messages', 1, () => {}, byNextMember()),
      'usage of the whole tenant': () => meter.usage(TENANT, 'messages'),
      'usage of unique values': () => meter.usage(TENANT, 'users'),
      [`tracking and flushing ${VALUES_PER_SAMPLE} new values`]: () => trackValues(VALUES_PER_SAMPLE),
    },
    async check() {
      const usage = await meter.usage(TENANT)
      report.total('messages', usage.messages.used, messages)
      report.total('unique values', usage.users.used, users)
      await meter.close()
      await close()
    },
  }
}
