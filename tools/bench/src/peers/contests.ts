/** A side, as the function under `sides/` that makes it. */
export interface Entrant {
  label: string
  module: string
  name: string
  /** Whether to report the bytes that its database holds for each operation. */
  weighed?: boolean
}

/** The ratio of our median to theirs. A rate must reach its targets, and a time must stay within them. */
export interface Comparison {
  ours: Entrant
  theirs: Entrant
  of: 'rate' | 'time'
  must?: number
  aim?: number
}

export interface Contest {
  title: string
  comparisons: Comparison[]
}

const entrant = (label: string, module: string, name: string): Entrant => ({ label, module, name })
const weighed = (side: Entrant): Entrant => ({ ...side, weighed: true })

const track = entrant('track', 'track', 'calendarMonths')
const record = weighed(entrant('record', 'record', 'crowded'))
const recordAlone = entrant('record', 'record', 'alone')
const drain = weighed(entrant('drain', 'drain', 'drain'))

export const CONTESTS: Record<string, Contest> = {
  track: {
    title: 'counting in memory',
    comparisons: [
      { ours: track, theirs: entrant('the floor', 'floor', 'floor'), of: 'time', must: 1.75, aim: 1.25 },
      { ours: track, theirs: entrant('prom-client', 'prom-client', 'counter'), of: 'rate', must: 1.5, aim: 2.5 },
      { ours: track, theirs: entrant('OpenTelemetry', 'opentelemetry', 'counter'), of: 'rate' },
      { ours: entrant('track, anchored', 'track', 'anchoredMonths'), theirs: track, of: 'time', must: 2, aim: 1.3 },
    ],
  },
  record: {
    title: 'durable events from many callers',
    comparisons: [
      {
        ours: record,
        theirs: weighed(entrant('a transaction each', 'by-hand', 'crowdedTransactions')),
        of: 'rate',
        must: 10,
        aim: 25,
      },
      { ours: record, theirs: entrant('a statement each', 'by-hand', 'crowdedStatements'), of: 'rate' },
    ],
  },
  'record-alone': {
    title: 'durable events from one caller',
    comparisons: [
      { ours: recordAlone, theirs: entrant('a transaction each', 'by-hand', 'loneTransactions'), of: 'rate', must: 1 },
      { ours: recordAlone, theirs: entrant('a statement each', 'by-hand', 'loneStatements'), of: 'rate' },
    ],
  },
  'quota-hot': { title: 'a limit on one counter', comparisons: [quota('hot', 4, 10)] },
  'quota-spread': { title: 'a limit for each tenant', comparisons: [quota('spread', 1.5, 4)] },
  drain: {
    title: 'events staged, sent and settled in batches of 500',
    comparisons: [
      { ours: drain, theirs: entrant('graphile-worker', 'graphile-worker', 'drain'), of: 'rate', must: 1, aim: 2 },
      { ours: drain, theirs: entrant('pg-boss', 'pg-boss', 'drain'), of: 'rate' },
    ],
  },
}

function quota(name: string, must: number, aim: number): Comparison {
  const theirs = entrant('rate-limiter-flexible', 'rate-limiter', name)
  return { ours: entrant('withQuota', 'with-quota', name), theirs, of: 'rate', must, aim }
}
