import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { afterFailure, callsForPause, type FailedCall, type Failing, probeSources } from './back-off.js'

const calls = fc.array(
  fc.record({
    firstAttempts: fc.nat(12),
    tenantKeys: fc.array(fc.constantFrom('a', 'a', 'a', 'b'), { minLength: 1, maxLength: 2 }),
    reason: fc.string(),
  }),
  { minLength: 1 },
)
const runOf = (failed: FailedCall[]) => failed.reduce<Failing | null>(afterFailure, null) as Failing

describe('a run of failures', () => {
  it('calls for a pause after 3 calls on 24 different items, and not before', () =>
    fc.assert(
      fc.property(calls, (failed) => {
        const items = failed.reduce((sum, call) => sum + call.firstAttempts, 0)
        expect(callsForPause(runOf(failed))).toBe(failed.length >= 3 && items >= 24)
      }),
    ))

  it('probes another tenant first exactly while only one has failed', () =>
    fc.assert(
      fc.property(calls, (failed) => {
        const tenants = new Set(failed.flatMap((call) => call.tenantKeys))
        expect(probeSources(runOf(failed), true)).toEqual(tenants.size === 1 ? ['other tenant', 'retry'] : ['retry'])
        expect(probeSources(runOf(failed), false)[0]).toBe('fresh')
      }),
    ))

  it('adds fresh items ever more rarely, and never stops', () => {
    let run = runOf([{ firstAttempts: 30, tenantKeys: ['a', 'b'], reason: 'down' }])
    const fresh: number[] = []
    for (let probes = 1; probes <= 130; probes++) {
      const isFresh = probeSources({ ...run, probes }, true)[0] === 'fresh'
      if (isFresh) fresh.push(probes)
      run = afterFailure({ ...run, probes }, { firstAttempts: Number(isFresh), tenantKeys: ['a'], reason: 'down' })
    }
    expect(fresh).toEqual([2, 5, 11, 23, 47, 79, 111])
  })
})
