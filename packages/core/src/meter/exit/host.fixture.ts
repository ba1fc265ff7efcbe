import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { onTestFinished } from 'vitest'

// The store prints each quantity that it is given, a moment later, as a database would.
const PRELUDE = `
  const { createMeter, memoryStore } = await import('@meterstone/core')
  const store = async (receipt, sums) => {
    await new Promise((resolve) => setTimeout(resolve, 20))
    for (const sum of sums) console.log('stored ' + sum.quantity)
  }
  const meterWith = ({ flush = store, create = createMeter, ...options } = {}) =>
    create({ store: { ...memoryStore(), flush }, features: { calls: {} }, flushIntervalMs: 3600000, ...options })
  const serve = () => setInterval(() => {}, 1000)
  const hang = () => new Promise(serve)
  const raise = (signal) => process.kill(process.pid, signal)
`

/** Runs `script` as a process of its own, on the built package, and tells how it ended. */
export async function runHost(script: string, beforeImport = '') {
  const args = ['--input-type=module', '--eval', `${beforeImport}\n${PRELUDE}\n${script}`]
  const child = spawn(process.execPath, args, { cwd: import.meta.dirname })
  onTestFinished(() => void child.kill('SIGKILL'))
  const [stdout, stderr, [code, signal]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, 'exit'),
  ])
  const errors = Buffer.concat(stderr).toString()
  return {
    ended: signal ?? code,
    said: Buffer.concat(stdout).toString().split('\n').filter(Boolean),
    unflushed: errors.split('\n').flatMap((line) => (line.startsWith('{') ? JSON.parse(line) : [])),
    errors,
  }
}
