import { chmodSync, mkdtempSync, rmSync } from 'node:fs'
import { constants, tmpdir } from 'node:os'
import { join } from 'node:path'
import { startCluster } from '@meterstone/testbed'
import { killChildren } from './in-child.js'

/** Runs `work` on a throwaway server, which is removed however the process ends. The exit code is `work`'s answer. */
export async function exitAfterCluster(work: (url: string) => Promise<number>): Promise<void> {
  // Ctrl-C can kill initdb before there is a cluster to remove, so its files go under a folder of ours.
  const folder = mkdtempSync(join(tmpdir(), 'meterstone-bench-'))
  chmodSync(folder, 0o755)
  process.env.TMPDIR = folder
  const starting = startCluster()

  let ending = false
  async function end(code: number, error?: unknown): Promise<void> {
    // Whatever was running fails once the server has gone, which is not news.
    if (ending) return
    ending = true
    if (error) console.error(error)
    killChildren()
    await starting.then((cluster) => cluster.remove().catch(console.error)).catch(() => {})
    rmSync(folder, { recursive: true, force: true })
    process.exit(code)
  }

  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => end(128 + constants.signals[signal]))
  }
  process.on('uncaughtException', (error) => end(1, error))
  await starting.then(({ url }) => work(url)).then(end, (error) => end(1, error))
}
