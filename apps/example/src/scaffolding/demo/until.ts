import { setTimeout as sleep } from 'node:timers/promises'

const POLL_MS = 100

/** Resolves to true once `holds` does, or to false after `seconds`. */
export async function until(holds: () => Promise<boolean>, seconds: number, signal: AbortSignal): Promise<boolean> {
  const deadline = AbortSignal.timeout(seconds * 1000)
  while (!(await holds())) {
    if (deadline.aborted) return false
    await sleep(POLL_MS, undefined, { signal })
  }
  return true
}
