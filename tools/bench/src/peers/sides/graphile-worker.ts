import { Logger, type RunnerOptions, runMigrations, runOnce } from 'graphile-worker'
import { openPool, selectNumber } from '../../database.js'
import { BATCH_SIZE, type Settings } from '../../settings.js'
import { queueRound } from '../job-queue.js'
import type { Side } from '../side.js'

// `addJobs` calls the same function, and also sends every new job back.
const ADD_JOBS = `select count(*) from graphile_worker.add_jobs(array(
  select spec from json_populate_recordset(null::graphile_worker.job_spec, $1::json) as spec
))`

/**
 * The settings of https://worker.graphile.org/docs/performance: 24 jobs at once, a local queue of 500, and completions
 * batched with no delay. Its pool is the same size as everyone's, and its line of log for each job is silenced.
 */
export async function drain(settings: Settings): Promise<Side> {
  const { url } = settings
  const pgPool = openPool(url)
    .on('error', console.error)
    .on('connect', (client) => client.on('error', console.error))
  let handled = 0
  const options: RunnerOptions = {
    pgPool,
    noHandleSignals: true,
    logger: new Logger(() => () => {}),
    taskList: { deliver: () => void handled++ },
    preset: {
      worker: { concurrentJobs: 24, localQueue: { size: BATCH_SIZE }, completeJobBatchDelay: 0, failJobBatchDelay: 0 },
    },
  }
  await runMigrations(options)
  return {
    round: () =>
      queueRound(settings, {
        table: 'graphile_worker._private_jobs',
        enqueue: (batch) =>
          pgPool.query(ADD_JOBS, [JSON.stringify(batch.map((payload) => ({ identifier: 'deliver', payload })))]),
        drain: () => runOnce(options),
      }),
    totals: async () => ({
      handled,
      completed: handled - (await selectNumber(url, 'select count(*) from graphile_worker.jobs')),
    }),
  }
}
