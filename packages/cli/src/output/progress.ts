import { eraseTransient, showTransient, tell } from './terminal.js'

/** A terminal's line is rewritten every second, but a log keeps each one. */
const SECONDS_BETWEEN_LOG_LINES = 5

/** Runs `work`, and shows on standard error what it last reported. Work that ends within a second shows nothing. */
export async function withProgress<Result>(
  activity: string,
  work: (report: (soFar: string) => void) => Promise<Result>,
): Promise<Result> {
  let text = activity
  let seconds = 0
  const timer = setInterval(() => {
    const line = `${text} (${++seconds}s)`
    if (process.stderr.isTTY) showTransient(line)
    else if (seconds % SECONDS_BETWEEN_LOG_LINES === 1) tell(line)
  }, 1000)
  try {
    return await work((soFar) => {
      text = `${activity}: ${soFar}`
    })
  } finally {
    clearInterval(timer)
    eraseTransient()
  }
}
