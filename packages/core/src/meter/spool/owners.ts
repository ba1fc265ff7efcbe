import type { SpoolName } from './folder.js'

// On globalThis, so that two copies of this package do not take each other for dead.
const KEY = Symbol.for('meterstone.openWriters')

/** The writers in this thread that have a spool file. */
export function openWriters(): Pick<Set<string>, 'add' | 'delete' | 'has'> {
  const shared = globalThis as { [KEY]?: Set<string> }
  shared[KEY] ??= new Set()
  return shared[KEY]
}

/**
 * A guess at whether a file's writer lives. It may be wrong either way, as where containers share a volume and not their
 * process ids. That changes only when a file is recovered, and never what is counted.
 */
export function guessOwner({ writer, pid, threadId }: SpoolName): 'here' | 'alive' | 'dead' | 'unknown' {
  if (openWriters().has(writer)) return 'here'
  // Another thread of ours, or the process that had our id before a container restarted.
  if (pid === process.pid) return 'unknown'
  if (!isRunning(pid)) return 'dead'
  return threadId === 0 ? 'alive' : 'unknown'
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 is not sent. It only asks.
    return process.kill(pid, 0)
  } catch (error) {
    return (error as { code?: string }).code === 'EPERM'
  }
}
