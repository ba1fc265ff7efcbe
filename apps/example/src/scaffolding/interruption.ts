/** Clearing up takes under a second, unless the database has stopped answering. */
const CLEAR_UP_MS = 15_000

/** Aborts on Ctrl-C or a request to end, so that the run can clear up after itself. */
export function interruption(): AbortSignal {
  const controller = new AbortController()
  // Not `once`: a package manager passes on the Ctrl-C that the terminal has already sent.
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => controller.abort())
  controller.signal.addEventListener('abort', () => setTimeout(giveUp, CLEAR_UP_MS).unref())
  return controller.signal
}

function giveUp(): void {
  console.error('Gave up on clearing up.')
  process.exit(1)
}
