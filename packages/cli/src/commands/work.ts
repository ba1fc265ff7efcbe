import { show } from '@meterstone/core/internal'
import type { Outbox } from '@meterstone/outbox'
import type { Command } from 'commander'
import type { CommonOptions } from '../arguments.js'
import { loadOutbox } from '../host-module.js'
import { withProgress } from '../output/progress.js'
import { tell } from '../output/terminal.js'
import { printStatus } from './status-report.js'

const SIGNALS = ['SIGTERM', 'SIGINT'] as const

interface Options extends CommonOptions {
  once?: boolean
}

export function addWork(program: Command): void {
  const command = program
    .command('work')
    .description('run your outbox until SIGTERM or SIGINT')
    .argument('<module>', 'a file that exports the outbox, as its default or as "outbox"')
    .option('--once', 'stage all usage, try each due item once, print the status and exit')
  command.action(async (path: string) => {
    const options = command.optsWithGlobals<Options>()
    const outbox = await loadOutbox(path, options)
    // Once started, an outbox outlasts every error. A schema that was never migrated is better told at once.
    const names = (await outbox.destinations()).filter(({ configured }) => configured).map(({ name }) => show(name))

    const stopped = stopOnSignal(outbox)
    if (options.once) {
      await withProgress('Draining', () => Promise.race([outbox.drain(), stopped]))
      await outbox.stop()
      await printStatus(outbox, options)
    } else {
      outbox.start()
      tell(`Working for ${names.join(', ') || 'no destination'}. Stop with Ctrl-C or SIGTERM.`)
      await stopped
      tell('Stopped.')
    }
  })
}

/** Resolves once a signal has come and the outbox has stopped. Later signals wait too: npx and shells repeat them. */
async function stopOnSignal(outbox: Outbox): Promise<void> {
  const signal = await new Promise((heard) => {
    for (const name of SIGNALS) process.on(name, heard)
  })
  tell(`${signal}: settling what is in flight.`)
  await outbox.stop()
}
