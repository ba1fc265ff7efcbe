// Times each page on a throwaway Postgres with 100,000 tenants. It needs a build.
import { setTimeout } from 'node:timers/promises'
import { createDashboard } from '@meterstone/dashboard'
import { createJournal } from '@meterstone/exporter-kit'
import { createOutbox } from '@meterstone/outbox'
import { migrate, postgresStore } from '@meterstone/postgres'
import { connect, startCluster } from '@meterstone/testbed'

const REPEATS = 5
const PATHS = [
  '/',
  '/tenants',
  '/tenants?q=nobody',
  '/tenant?key=org_54321',
  '/items?state=rejected',
  '/items?limit=500&after=200000',
  '/items/5',
  '/reconciliation',
]

// One counter for each tenant, with 30 days of usage and three items. One item in 3,000 is rejected.
const LOAD = [
  `insert into meterstone.counters (tenant_key, feature, period_start, period_end, newest_at, used, used_by_events, held, quarter, quarter_used, changed, changed_at)
   select 'org_' || n, 'tokens', current_date - 29, current_date + 1, now(), 30 * (n % 1000 + 1), 0, 0, current_date, n % 1000 + 1, false, now()
   from generate_series(1, 100000) as n`,
  `insert into meterstone.counter_days (tenant_key, feature, period_start, day, used)
   select tenant_key, feature, period_start, current_date - back, quarter_used
   from generate_series(1, 29) as back, meterstone.counters order by back desc`,
  `insert into meterstone.items (seq, at, staged_at, destination_id, issue, tenant_key, feature, period_start, period_end,
     state, subject_kind, subject_ref, identifier, quantity, body)
   select row_number() over (), now(), now(), 1, 1, tenant_key, feature, period_start, period_end,
     case when n = 3 and quarter_used = 5 then 'rejected' else 'accepted' end, 'usage_window', 'ref', 'id', used / 3, '{"identifier":"id"}'
   from generate_series(1, 3) as n, meterstone.counters`,
  'vacuum analyze',
]

async function measure(dashboard, path) {
  async function load() {
    const started = performance.now()
    const response = await dashboard(new Request(`http://localhost${path}`))
    const markup = await response.text()
    if (!response.ok || markup.includes('role="alert"')) throw new Error(`${path} failed`)
    return { ms: Math.round(performance.now() - started), working: markup.includes('data-refresh="2"') }
  }
  const started = performance.now()
  const first = await load()
  for (let latest = first; latest.working; latest = await load()) await setTimeout(250)
  const completeMs = Math.round(performance.now() - started)
  const later = []
  while (later.length < REPEATS) later.push((await load()).ms)
  return { path, firstMs: first.ms, completeMs, laterMs: later.sort((a, b) => a - b)[REPEATS >> 1] }
}

const cluster = await startCluster({ fsync: 'off', max_wal_size: '4GB' })
const { db, close } = await connect(cluster.url)
try {
  await migrate(db)
  const billing = { exporter: createJournal(), providerTotal: async () => null }
  const outbox = createOutbox({ store: postgresStore(db), destinations: { billing } })
  await outbox.drain()
  for (const statement of LOAD) await db.execute(statement)
  const dashboard = createDashboard({ outbox, authorize: () => true })
  const results = []
  for (const path of PATHS) results.push(await measure(dashboard, path))
  console.table(results)
} finally {
  await close()
  await cluster.remove()
}
