import { accepted, type Description, rejected, retry, uncertain } from '@meterstone/exporter-kit'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { afterOutcome, afterTakeover, beforeSending, type Candidate, repeatTimeoutMs } from './verdict.js'

const POLICY = { firstSeconds: 1, maxSeconds: 600 }
const KINDS = ['usage_window', 'event', 'correction'] as const
const seconds = fc.oneof(fc.nat(100), fc.nat(200_000))
const msAgo = seconds.map((count) => -count * 1000)
const items: fc.Arbitrary<Candidate> = fc.record({
  subjectKind: fc.constantFrom(...KINDS),
  at: fc.oneof(msAgo, fc.nat(300_000)),
  attempts: fc.nat(5000),
  firstAttemptAt: fc.option(fc.oneof(msAgo, fc.nat(5000)), { freq: 2 }),
})
const providers: fc.Arbitrary<Description> = fc.record({
  maxBatch: fc.constant(10),
  idempotencyHorizonSeconds: seconds,
  timestampWindow: fc.record({ pastSeconds: seconds, futureSeconds: seconds }),
  supports: fc.subarray([...KINDS], { minLength: 2 }),
})
const forAll = (check: (item: Candidate, provider: Description) => void) =>
  fc.assert(fc.property(items, providers, check), { numRuns: 2000 })

describe('before sending', () => {
  it('lets through only what the provider takes, and a repeat only if its call ends inside the horizon', () =>
    forAll((item, provider) => {
      if (beforeSending(item, provider, 0, 30_000)) return
      expect(provider.supports).toContain(item.subjectKind)
      expect(-item.at / 1000).toBeLessThanOrEqual(provider.timestampWindow.pastSeconds)
      expect(item.at / 1000).toBeLessThanOrEqual(provider.timestampWindow.futureSeconds)
      if (item.firstAttemptAt === null) return
      const endsAfterMs = Math.max(0, -item.firstAttemptAt) + repeatTimeoutMs(provider, 30_000)
      expect(endsAfterMs).toBeLessThan(provider.idempotencyHorizonSeconds * 1000)
    }))

  it('never counts an attempt, and calls an item rejected only if the provider cannot have it', () =>
    forAll((item, provider) => {
      const verdict = beforeSending(item, provider, 0, 30_000)
      if (!verdict) return
      expect(verdict.attempted).toBe(false)
      expect(['pending', item.firstAttemptAt === null ? 'rejected' : 'unconfirmed']).toContain(verdict.state)
    }))

  it('keeps at least half of any horizon for repeats', () =>
    forAll((item, provider) => {
      const nowMs = (item.firstAttemptAt ?? 0) + provider.idempotencyHorizonSeconds * 500
      if (provider.idempotencyHorizonSeconds > 0)
        expect(beforeSending(item, provider, nowMs, 30_000)?.reason).not.toBe('horizon_passed')
    }))
})

describe('after an outcome', () => {
  it('only an acceptance is accepted, and a refusal after any attempt is unconfirmed', () =>
    forAll((item, provider) => {
      const states = [accepted(), retry(null), uncertain(), rejected('no')].map(
        (outcome) => afterOutcome(item, outcome, provider, POLICY).state,
      )
      expect(states).toEqual([
        'accepted',
        'pending',
        'pending',
        item.firstAttemptAt === null ? 'rejected' : 'unconfirmed',
      ])
    }))

  it('never sends a repeat before the provider asked for it', () =>
    fc.assert(
      fc.property(items, providers, seconds, (item, provider, asked) => {
        const delay = afterOutcome(item, retry(asked), provider, POLICY).delaySeconds as number
        if (delay < asked)
          expect(beforeSending({ ...item, firstAttemptAt: 0 }, provider, delay * 1000, 30_000)?.state).toBe(
            'unconfirmed',
          )
        else expect(delay).toBeLessThanOrEqual(Math.max(asked, POLICY.maxSeconds))
      }),
    ))

  it('waits no longer than retry.maxSeconds of its own accord, however many attempts there were', () =>
    forAll((item, provider) => {
      for (const verdict of [
        afterOutcome(item, uncertain(), provider, POLICY),
        afterTakeover(item.attempts, 10, 'w', POLICY),
      ]) {
        expect(verdict.delaySeconds).toBeGreaterThanOrEqual(0)
        expect(verdict.delaySeconds).toBeLessThanOrEqual(POLICY.maxSeconds)
      }
    }))
})
