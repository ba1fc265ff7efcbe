import { expect } from 'vitest'
import { currentPeriod } from './resolve.js'

/** The period around `ms` holds its own edges, and its neighbours meet it exactly. No cache is shared between answers. */
export function expectTiling(create, ms) {
  const at = (instant) => currentPeriod(create(), 'acme', new Date(instant))
  const period = at(ms)
  expect(at(period.start)).toEqual(period)
  expect(at(period.end - 1)).toEqual(period)
  expect(at(period.start - 1).end).toEqual(period.start)
  expect(at(period.end).start).toEqual(period.end)
  return period
}
