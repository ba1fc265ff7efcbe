import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { onTestFinished, vi } from 'vitest'

/** A run takes a few seconds, but many times that on a busy machine. */
export const RUN_MS = 180_000

const DEMO = fileURLToPath(new URL('../dist/demo.js', import.meta.url))

/** Runs the built demo as a user would. `preload` names a script, beside this file, that changes its surroundings. */
export function startDemo({ args = [] as string[], databaseUrl = '', preload = '' } = {}) {
  const imports = preload ? ['--import', new URL(preload, import.meta.url).href] : []
  const child = spawn(process.execPath, [...imports, DEMO, ...args], {
    env: { ...process.env, DATABASE_URL: databaseUrl },
  })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text
    })
  }
  return {
    kill: (signal: NodeJS.Signals) => child.kill(signal),
    ended: once(child, 'close').then(([code]) => ({ code, ...output })),
    async printed(pattern: RegExp) {
      const found = () => {
        const [match] = output.stdout.match(pattern) ?? []
        if (!match && child.exitCode !== null) throw new Error(`The demo ended first: ${output.stderr}`)
        return match
      }
      return vi.waitUntil(found, { timeout: RUN_MS })
    },
  }
}

/** A demo that ends with the running test. */
export function startForTest(options = {}) {
  const demo = startDemo(options)
  onTestFinished(() => void demo.kill('SIGKILL'))
  return demo
}
