export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms))
}

/** A timer that does not keep the process alive. Edge runtimes have no `unref`, and need none. */
export function backgroundTimer(callback: () => void, ms: number): ReturnType<typeof setTimeout> {
  const timer = setTimeout(callback, ms)
  timer.unref?.()
  return timer
}

/** What `within` resolves to when the time runs out. */
export const TIMED_OUT: unique symbol = Symbol('timed out')

/**
 * Waits for `work`, but no longer than `ms`. The work itself goes on, and a later rejection is not left unhandled.
 *
 * @example
 * if ((await within(5000, () => fetch(url))) === TIMED_OUT) console.error('No answer')
 */
export async function within<Result>(ms: number, work: () => Result): Promise<Awaited<Result> | typeof TIMED_OUT> {
  let timer: ReturnType<typeof setTimeout> | undefined
  const timeUp = new Promise<typeof TIMED_OUT>((resolve) => {
    timer = setTimeout(() => resolve(TIMED_OUT), Math.ceil(ms))
  })
  try {
    return await Promise.race([work(), timeUp])
  } finally {
    clearTimeout(timer)
  }
}
