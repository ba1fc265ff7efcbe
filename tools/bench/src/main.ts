import { SERVER_DRIVERS } from '@meterstone/testbed'
import { Argument, Command, InvalidArgumentError, Option } from 'commander'
import { GROWTH_NAMES, runGrowth } from './growth/run.js'
import { printHeader } from './header.js'
import { CONTESTS } from './peers/contests.js'
import { runContests } from './peers/run.js'
import { exitAfterCluster } from './process/with-cluster.js'
import { Report } from './report.js'
import { FULL, type Settings, SMOKE } from './settings.js'

interface Flags {
  driver: Settings['driver']
  rounds?: number
  smoke?: boolean
}

type Suite = (names: readonly string[], settings: Settings, report: Report) => Promise<void>

const CONTEST_NAMES = Object.keys(CONTESTS)

function parseRounds(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above zero.')
  return Number(text)
}

function run(...suites: [Suite, readonly string[]][]): Promise<void> {
  const { smoke, ...flags } = program.opts<Flags>()
  return exitAfterCluster(async (url) => {
    const settings = { ...(smoke ? SMOKE : FULL), ...flags, url }
    const report = new Report()
    await printHeader(settings)
    if (smoke) console.log('This is a smoke run: its figures and verdicts mean nothing.')
    for (const [suite, names] of suites) await suite(names, settings, report)
    return report.finish() ? 0 : 1
  })
}

const program: Command = new Command('bench')
  .description('Runs Meterstone beside its peers on a throwaway Postgres server')
  .addArgument(new Argument('[names...]', 'what to run; all by default').choices(CONTEST_NAMES))
  .addOption(
    new Option('--driver <name>', 'for Meterstone, and the peers that have a choice')
      .choices(SERVER_DRIVERS)
      .default('node-postgres'),
  )
  .option('--rounds <count>', `measured rounds (default: ${FULL.rounds})`, parseRounds)
  .option('--smoke', 'tiny sizes, to see that it runs; with no names, growth too')
  .action((names: string[], { smoke }: Flags) => {
    if (names.length > 0) return run([runContests, names])
    return smoke ? run([runContests, CONTEST_NAMES], [runGrowth, GROWTH_NAMES]) : run([runContests, CONTEST_NAMES])
  })

program
  .command('growth')
  .description('Measures what ten times the data costs')
  .addArgument(new Argument('[names...]', 'what to run; all by default').choices(GROWTH_NAMES))
  .action((names: string[]) => run([runGrowth, names.length > 0 ? names : GROWTH_NAMES]))

await program.parseAsync()
