import { CommanderError } from 'commander'
import { EXIT } from './exit-code.js'
import { explain } from './explain.js'
import { tell, withTerminal } from './output/terminal.js'
import { createProgram } from './program.js'

/**
 * Runs the `meterstone` command, and resolves to its exit code once all of its output is written.
 *
 * @example
 * process.exit(await run(['status', '--json']))
 */
export function run(args: readonly string[]): Promise<number> {
  return withTerminal(async () => {
    let exitCode: number = EXIT.ok
    const needsPerson = (): void => {
      exitCode = EXIT.needsPerson
    }
    try {
      await createProgram(needsPerson).parseAsync(args, { from: 'user' })
      return exitCode
    } catch (error) {
      if (error instanceof CommanderError) return error.exitCode
      tell(`meterstone: ${explain(error)}`)
      return EXIT.failed
    }
  })
}
