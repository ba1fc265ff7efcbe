import { MeterstoneError } from '@meterstone/core'

/** Waits for a host's function, but no longer than `ms`. `what` names it in the error, whose code is `timed_out`. */
export function withinTime<Result>(what: string, ms: number, result: Result | PromiseLike<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new MeterstoneError('timed_out', `${what} took more than ${ms} ms`)), ms)
    void Promise.resolve(result)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer))
  })
}
