import { inspect, isDeepStrictEqual } from 'node:util'

/** Fails the area unless the store's answer is the expected one. `rule` says why it should be. */
export function expectAnswer(actual: unknown, expected: unknown, rule: string): void {
  if (isDeepStrictEqual(actual, expected)) return
  throw new Error(`${rule}. The store answered ${oneLine(actual)}, and should have answered ${oneLine(expected)}.`)
}

function oneLine(value: unknown): string {
  return inspect(value, { depth: 4, compact: true, breakLength: Number.POSITIVE_INFINITY, maxStringLength: 60 })
}
