// What a team would write for itself, as lean as it can be: the bare driver, prepared statements, no index beyond the
// primary keys, and room in the counters' pages for updates in place.
import postgres from 'postgres'
import { execute, openPool, selectNumber } from '../../database.js'
import { CALLERS, FEATURE, POOL_SIZE, type Settings, tenantOfCall } from '../../settings.js'
import { crowd, type Side } from '../side.js'

const TABLES = `
  create table events (
    tenant text, feature text, quantity numeric not null, id text, at timestamptz not null default now(),
    primary key (tenant, feature, id)
  );
  create table counters (
    tenant text, feature text, period_start timestamptz, used numeric not null,
    primary key (tenant, feature, period_start)
  ) with (fillfactor = 70)`

const INSERT =
  'insert into events (tenant, feature, quantity, id) values ($1, $2, $3, $4) on conflict do nothing returning 1'
const addToCounter = (from: string): string => `
  insert into counters select $1, $2, date_trunc('month', now()), $3 ${from}
  on conflict (tenant, feature, period_start) do update set used = counters.used + excluded.used`
const STATEMENTS = {
  insert: INSERT,
  add: addToCounter(''),
  both: `with inserted as (${INSERT}) ${addToCounter('from inserted')}`,
}

type Run = (name: keyof typeof STATEMENTS, values: string[]) => Promise<unknown[]>
type Write = (connection: Connection, event: string[]) => Promise<unknown>

interface Connection {
  run: Run
  transaction(work: (run: Run) => Promise<void>): Promise<unknown>
}

const inTransaction: Write = ({ transaction }, event) =>
  transaction(async (run) => {
    const inserted = await run('insert', event)
    if (inserted.length > 0) await run('add', event.slice(0, 3))
  })

/** The same work in one round trip instead of four. */
const inOneStatement: Write = ({ run }, event) => run('both', event)

export const crowdedTransactions = (settings: Settings): Promise<Side> => writing(settings, CALLERS, inTransaction)
export const crowdedStatements = (settings: Settings): Promise<Side> => writing(settings, CALLERS, inOneStatement)
export const loneTransactions = (settings: Settings): Promise<Side> => writing(settings, 1, inTransaction)
export const loneStatements = (settings: Settings): Promise<Side> => writing(settings, 1, inOneStatement)

async function writing({ url, driver, roundMs }: Settings, callers: number, write: Write): Promise<Side> {
  await execute(url, TABLES)
  const connection = driver === 'postgres.js' ? overPostgresJs(url) : overNodePostgres(url)
  return {
    round: () =>
      crowd(roundMs, callers, (call) => write(connection, [tenantOfCall(call), FEATURE, '1', crypto.randomUUID()])),
    totals: async () => ({
      usage: await selectNumber(url, 'select sum(used) from counters'),
      events: await selectNumber(url, 'select count(*) from events'),
    }),
  }
}

function overPostgresJs(url: string): Connection {
  const pool = postgres(url, { max: POOL_SIZE })
  const runOn =
    (sql: Pick<postgres.Sql, 'unsafe'>): Run =>
    (name, values) =>
      sql.unsafe(STATEMENTS[name], values, { prepare: true })
  return { run: runOn(pool), transaction: (work) => pool.begin((tx) => work(runOn(tx))) }
}

function overNodePostgres(url: string): Connection {
  const pool = openPool(url)
  const runOn =
    (client: Pick<typeof pool, 'query'>): Run =>
    async (name, values) =>
      (await client.query({ name, text: STATEMENTS[name], values })).rows
  return {
    run: runOn(pool),
    async transaction(work) {
      const client = await pool.connect()
      await client.query('begin')
      await work(runOn(client))
      await client.query('commit')
      client.release()
    },
  }
}
