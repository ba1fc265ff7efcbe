import { spawn, spawnSync } from 'node:child_process'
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

const OWN_NAMESPACE = ['unshare', '--user', '--map-root-user', '--pid', '--fork', '--kill-child']
// The kernel gives the first process only the signals that it has a handler for.
const AS_IF_FIRST = `Object.defineProperty(process, 'pid', { value: 1 }); process.kill = (_, signal) => setImmediate(() => process.emit(signal, signal))`

/** Runs `script` as process 1, or as an imitation where the system will not make a namespace. */
export function runFirstProcess(script: string) {
  const isAllowed = spawnSync(OWN_NAMESPACE[0], [...OWN_NAMESPACE.slice(1), 'true']).status === 0
  return isAllowed ? runHost(script, '', OWN_NAMESPACE) : runHost(script, AS_IF_FIRST)
}

/** Runs `script` as a process of its own, on the built package, and tells how it ended. */
export async function runHost(script: string, beforeImport = '', launcher: string[] = []) {
  const args = ['--input-type=module', '--eval', `${beforeImport}\n${PRELUDE}\n${script}`]
  const [command, ...before] = [...launcher, process.execPath]
  const child = spawn(command, [...before, ...args], { cwd: import.meta.dirname })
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
