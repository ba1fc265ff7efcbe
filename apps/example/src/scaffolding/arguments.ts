import { Command, InvalidArgumentError, Option } from 'commander'

const DEFAULT_PORT = 4310

export function readArguments(): { serve?: boolean; port: number } {
  const port = new Option('--port <number>', 'where to serve; 0 takes any free port')
  return new Command('pnpm demo')
    .description('Meters traffic to a small AI API and bills it. Runs on DATABASE_URL if that is set, else on PGlite.')
    .option('--serve', 'stay up on loopback, with a playground and the dashboard')
    .addOption(port.argParser(readPort).default(DEFAULT_PORT).implies({ serve: true }))
    .parse(
      // npm needs a "--" before flags, and pnpm passes it on.
      process.argv.filter((argument) => argument !== '--'),
    )
    .opts()
}

function readPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text)
  throw new InvalidArgumentError('It must be a whole number from 0 to 65535.')
}
