import PgBoss from 'pg-boss'
import { selectNumber } from '../../database.js'
import { together } from '../../rounds.js'
import { BATCH_SIZE, POOL_SIZE, type Settings } from '../../settings.js'
import { BATCHES_AT_ONCE, queueRound } from '../job-queue.js'
import type { Side } from '../side.js'

const QUEUE = 'deliver'

/**
 * `insert`, `fetch` and `complete` in bulk, since `work` waits out a polling interval between batches. Fetching skips
 * the sort by priority, and maintenance and schedules are off.
 */
export async function drain(settings: Settings): Promise<Side> {
  const { url } = settings
  const boss = new PgBoss({ connectionString: url, max: POOL_SIZE, supervise: false, schedule: false })
  await boss.start()
  await boss.createQueue(QUEUE)
  let handled = 0

  async function work(): Promise<void> {
    for (;;) {
      const jobs = await boss.fetch(QUEUE, { batchSize: BATCH_SIZE, priority: false })
      if (jobs.length === 0) return
      handled += jobs.length
      const ids = jobs.map(({ id }) => id)
      await boss.complete(QUEUE, ids)
    }
  }

  return {
    round: () =>
      queueRound(settings, {
        table: 'pgboss.job',
        enqueue: (batch) => boss.insert(batch.map((data) => ({ name: QUEUE, data }))),
        drain: () => together(BATCHES_AT_ONCE, work),
      }),
    totals: async () => ({
      handled,
      completed: await selectNumber(url, `select count(*) from pgboss.job where state = 'completed'`),
    }),
  }
}
