import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, mkdtempSync } from 'node:fs'
import type { Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** A throwaway server's folder. */
export interface Scratch {
  folder: string
  /** How to spawn the server's programs. */
  asServer: { cwd: string; uid?: number; gid?: number }
  /** Stops the server and deletes the folder. */
  remove(): Promise<void>
}

/**
 * Makes a folder that does not outlive this process. A shell waits for its input to close, which happens however the
 * process ends, and then runs `stop` in the folder and deletes it. Exit hooks would miss a test worker that is killed.
 */
export function createScratch(prefix: string, stop: readonly string[]): Scratch {
  const folder = mkdtempSync(join(tmpdir(), prefix))
  const user = serverUser()
  if (user) chownSync(folder, user.uid, user.gid)
  const asServer = { cwd: folder, ...user }
  // Detached, so that Ctrl-C does not reach it too.
  const sweeper = spawn('sh', ['-c', 'read -r _; "$@"; rm -rf "$0"', folder, ...stop], {
    ...asServer,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  const swept = once(sweeper, 'exit')
  const input = sweeper.stdin as Socket
  sweeper.unref()
  input.unref()
  return {
    folder,
    asServer,
    async remove() {
      sweeper.ref()
      input.destroy()
      await swept
    },
  }
}

/** Postgres and PgBouncer refuse to run as root. */
function serverUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']))
  return { uid: id('-u'), gid: id('-g') }
}
