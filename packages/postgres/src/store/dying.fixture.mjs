// Tracks 1,000 units and commits 7 that the database never gets, with default settings, and then ends as it is told to.
import { once } from 'node:events'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads'
import { createMeter } from '@meterstone/core'
import { postgresStore } from '@meterstone/postgres'
import { connect } from '@meterstone/testbed'

const job = workerData ?? JSON.parse(process.argv[2])

if (job.ending === 'thread' && isMainThread) {
  const thread = new Worker(new URL(import.meta.url), { workerData: job })
  await once(thread, 'message')
  await thread.terminate()
  process.exit()
}

const store = postgresStore((await connect(job.url, job.driver)).db)
const applyHolds = (batch) => (batch.ends.length > 0 ? Promise.reject(new Error('down')) : store.applyHolds(batch))
const meter = createMeter({ store: { ...store, applyHolds }, features: { calls: {} }, onError() {} })
const track = (quantity) => meter.track(job.tenant, 'calls', quantity)

if (job.ending !== 'kill at start') await meter.withQuota(job.tenant, 'calls', 50, (hold) => hold.setTotal(7))
else track(7)
for (let turn = 0; turn < 9; turn++) await nextTurn(track(100))

if (job.ending === 'exit listener') process.on('exit', () => track(100)).exit()
track(100)
if (job.ending === 'exit') process.exit()
if (job.ending === 'exception') throw new Error('a bug in the host')
await nextTurn()
if (job.ending === 'thread') parentPort.postMessage('tracked')
else process.kill(process.pid, 'SIGKILL')
