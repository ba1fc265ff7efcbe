import { InvalidArgumentError, program } from 'commander'
import { describeFailure, simulate } from './simulate.js'
import { startServer } from './world/server.js'

const PROGRESS_EVERY = 50

function positiveInteger(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text)
  throw new InvalidArgumentError('It must be a whole number above 0.')
}

const { seeds, from, trace } = program
  .name('pnpm simulate')
  .description('Runs the meter, the Postgres store and the outbox through seeded faults, and audits each run')
  .option('--seeds <count>', 'how many seeds to run', positiveInteger, 100)
  .option('--from <seed>', 'the first seed', positiveInteger, 1)
  .option('--trace', 'print all that happens')
  .parse()
  .opts<{ seeds: number; from: number; trace?: true }>()

// The server would outlive this process, so a signal lets the run under way end first.
let interrupted = false
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    interrupted = true
  })
}

const server = await startServer()
const tally: Record<string, number> = {}
let [ran, failed] = [0, 0]
try {
  while (ran < seeds && !interrupted) {
    const seed = from + ran++
    const run = await simulate(server, seed)
    for (const [what, count] of Object.entries(run.tally)) tally[what] = (tally[what] ?? 0) + count
    if (trace) console.log(run.trace.join('\n'))
    if (run.findings.length > 0) {
      failed++
      console.log(describeFailure(seed, run))
    }
    if (ran % PROGRESS_EVERY === 0) console.error(`${ran} of ${seeds} seeds`)
  }
} finally {
  await server.remove()
}

for (const what of Object.keys(tally).sort()) console.log(String(tally[what]).padStart(9), what)
console.log(`Seeds ${from} to ${from + ran - 1}: ${ran - failed} clean, ${failed} failed`)
process.exitCode = failed > 0 || interrupted ? 1 : 0
