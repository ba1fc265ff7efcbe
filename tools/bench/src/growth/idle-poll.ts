import { setTimeout as sleep } from 'node:timers/promises'
import type { PostgresStore } from '@meterstone/postgres'
import { databaseOf, type SQL } from '@meterstone/postgres/internal'
import { outboxOn } from '../meterstone.js'

/** A pause this long between statements is the worker's sleep between two polls. */
const QUIET_MS = 150

/** Watches an idle worker, and returns a function that repeats one of its polls. Waiting for each would take minutes. */
export async function overhearPoll(store: PostgresStore): Promise<() => Promise<void>> {
  const database = databaseOf(store)
  let heard: SQL[] = []
  let running = 0
  const query = <Row>(statement: SQL): Promise<Row[]> => {
    heard.push(statement)
    running++
    return database.query<Row>(statement).finally(() => running--)
  }

  async function nextBurst(): Promise<SQL[]> {
    heard = []
    for (let count = 0; count === 0 || running > 0 || count < heard.length; await sleep(QUIET_MS)) count = heard.length
    return [...heard]
  }

  const worker = outboxOn({ ...store, database: { ...database, query } })
  // The first burst is the worker starting up.
  const startUp = nextBurst()
  worker.start()
  await startUp
  const poll = await nextBurst()
  await worker.stop()
  return async () => {
    for (const statement of poll) await database.query(statement)
  }
}
