import type { Command } from 'commander'
import { type CommonOptions, parseWhole } from '../arguments.js'
import { withOutbox } from '../connect.js'
import { printStatus } from './status-report.js'

interface Options extends CommonOptions {
  maxWait?: number
}

export function addStatus(program: Command, needsPerson: () => void): void {
  const command = program
    .command('status')
    .description("count each destination's items, and say what needs a person")
    .option('--max-wait <seconds>', 'how long usage may be unstaged, or an item pending; 900 by default', parseWhole)
  command.action(() => {
    const options = command.optsWithGlobals<Options>()
    return withOutbox(options, async (outbox) => {
      if ((await printStatus(outbox, options)).needsPerson) needsPerson()
    })
  })
}
