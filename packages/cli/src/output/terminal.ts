import { printable } from '@meterstone/core/internal'

const ERASE_LINE = '\r\x1b[K'
/** What a write fails with once its reader has gone, as `head` does. */
const READER_GONE = new Set(['EPIPE', 'ECONNRESET'])

let readerGone = false
let transientShown = false

/** Runs `work`, and waits until all that it wrote has left the process. */
export async function withTerminal<Result>(work: () => Promise<Result>): Promise<Result> {
  const streams = [process.stdout, process.stderr]
  // A failed write is dealt with in its own callback. Unheard, it would also end the process.
  for (const stream of streams) stream.on('error', () => {})
  const result = await work()
  await Promise.all(streams.map((stream) => new Promise((written) => stream.write('', written))))
  return result
}

/** Writes lines to standard output, with control characters escaped, and waits for a slow reader. */
export async function print(lines: readonly string[]): Promise<void> {
  if (readerGone || lines.length === 0) return
  eraseTransient()
  const text = `${lines.map(printable).join('\n')}\n`
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) => process.stdout.write(text, done))
  if (!error) return
  if (!READER_GONE.has(error.code ?? '')) throw error
  readerGone = true
}

/** Prints `value` for a script or `lines` for a person. The escapes that `print` writes are JSON's own. */
export function answer({ json }: { json?: boolean }, value: object, lines: readonly string[]): Promise<void> {
  return print(json ? JSON.stringify(value, null, 2).split('\n') : lines)
}

/** Ends `pages` early once nobody reads the output. */
export async function* whileRead<Page>(pages: AsyncIterable<Page>): AsyncGenerator<Page> {
  for await (const page of pages) {
    yield page
    if (readerGone) return
  }
}

/** Writes a line to standard error, with control characters escaped. */
export function tell(line: string): void {
  eraseTransient()
  process.stderr.write(`${printable(line)}\n`)
}

/** Shows a line on a terminal's standard error, until the next write. */
export function showTransient(line: string): void {
  process.stderr.write(`${ERASE_LINE}${printable(line)}`)
  transientShown = true
}

export function eraseTransient(): void {
  if (transientShown) process.stderr.write(ERASE_LINE)
  transientShown = false
}
