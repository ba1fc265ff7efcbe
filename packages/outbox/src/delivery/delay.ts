export interface RetryPolicy {
  firstSeconds: number
  maxSeconds: number
}

/** The wait after the nth failure in a row: it doubles each time, and up to a quarter is taken off at random. */
export function retryDelay({ firstSeconds, maxSeconds }: RetryPolicy, failures: number): number {
  return Math.min(firstSeconds * 2 ** (failures - 1), maxSeconds) * (1 - Math.random() / 4)
}
