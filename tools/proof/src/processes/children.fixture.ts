import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { onTestFinished, vi } from 'vitest'

export type Child = ReturnType<typeof startChild>

/** Starts a writer or a worker as a real process, which does not outlive the test. */
export function startChild(script: 'writer' | 'worker', settings: object) {
  const path = fileURLToPath(new URL(`${script}.fixture.mjs`, import.meta.url))
  const process = spawn(globalThis.process.execPath, [path, JSON.stringify(settings)], {
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  onTestFinished(() => void process.kill('SIGKILL'))
  const child = {
    process,
    /** How many of a writer's rounds have been acknowledged. */
    acknowledged: 0,
    /** Its exit status, or the signal that ended it. */
    ended: once(process, 'close').then(([status, signal]) => status ?? signal),
    kill() {
      process.kill('SIGKILL')
      return child.ended
    },
    finish() {
      process.stdin.end()
      return child.ended
    },
  }
  createInterface(process.stdout).on('line', (line) => {
    child.acknowledged = Number(line)
  })
  return child
}

/** Waits for an assertion to hold, for long enough to outlast the store's deadline on a busy machine. */
export function eventually(assertion: () => unknown) {
  return vi.waitFor(assertion, { timeout: 60_000, interval: 50 })
}
