import type { Description, Outcome, SubjectKind } from '@meterstone/exporter-kit'
import type { ItemState } from '../item-state.js'
import { type RetryPolicy, retryDelay } from './delay.js'

/** The margin before the horizon allows for clocks that step: a tenth of it, up to this. */
const MAX_MARGIN_SECONDS = 15 * 60
/** A century: any longer wait would overflow a timestamp. */
const MAX_DELAY_SECONDS = 3e9

/** What the rules need to know of a claimed item. */
export interface Candidate {
  subjectKind: SubjectKind
  /** Its timestamp. */
  at: number
  /** Earlier attempts. */
  attempts: number
  /** When the provider may first have seen it. Null if it was never attempted, or an operator has said it never landed. */
  firstAttemptAt: number | null
}

/** What becomes of a claimed item. */
export interface Verdict {
  state: Exclude<ItemState, 'sending' | 'discarded'>
  /** False if it was not handed to the exporter, so the claim does not count as an attempt. */
  attempted: boolean
  delaySeconds?: number
  ref?: string | undefined
  reason?: string | undefined
  /** What its history calls this, if it is kept there. */
  kept?: 'retry' | 'uncertain' | 'rejected' | 'parked' | 'takeover'
}

/** A verdict for an item that must not be sent now, or undefined. `nowMs` is the database's time. */
export function beforeSending(
  item: Candidate,
  provider: Description,
  nowMs: number,
  timeoutMs: number,
): Verdict | undefined {
  const park = (reason: string): Verdict => ({ state: refusedState(item), attempted: false, reason, kept: 'parked' })
  const ageSeconds = (nowMs - item.at) / 1000
  const { pastSeconds, futureSeconds } = provider.timestampWindow

  if (!provider.supports.includes(item.subjectKind)) return park('unsupported_kind')
  if (ageSeconds > pastSeconds) return park('timestamp_too_old')
  if (item.firstAttemptAt !== null) {
    const horizon = provider.idempotencyHorizonSeconds
    const margin = Math.min(horizon / 10, MAX_MARGIN_SECONDS) + repeatTimeoutMs(provider, timeoutMs) / 1000
    if (Math.max(0, nowMs - item.firstAttemptAt) / 1000 >= horizon - margin) return park('horizon_passed')
  }
  if (-ageSeconds > futureSeconds) return notSent(-ageSeconds - futureSeconds)
  return undefined
}

/** A repeat must land inside the horizon, so a short horizon shortens its call rather than forbid every repeat. */
export function repeatTimeoutMs({ idempotencyHorizonSeconds }: Description, timeoutMs: number): number {
  return Math.min(timeoutMs, (idempotencyHorizonSeconds * 1000) / 4)
}

export function afterOutcome(item: Candidate, outcome: Outcome, provider: Description, retry: RetryPolicy): Verdict {
  switch (outcome.status) {
    case 'accepted':
      return { state: 'accepted', attempted: true, ref: outcome.ref }
    case 'rejected':
      return { state: refusedState(item), attempted: true, reason: outcome.reason, kept: 'rejected' }
    default: {
      const asked = outcome.status === 'retry' ? (outcome.afterSeconds ?? 0) : 0
      // At the horizon it is parked unsent, which an operator should not have to wait for.
      const longest = Math.min(provider.idempotencyHorizonSeconds, MAX_DELAY_SECONDS)
      const delaySeconds = Math.min(Math.max(asked, retryDelay(retry, item.attempts + 1)), longest)
      return { state: 'pending', attempted: true, delaySeconds, reason: outcome.detail, kept: outcome.status }
    }
  }
}

/** For an item whose worker went silent `silentSeconds` ago. That time counts towards its delay. */
export function afterTakeover(attempts: number, silentSeconds: number, owner: string, retry: RetryPolicy): Verdict {
  const delaySeconds = Math.max(0, retryDelay(retry, attempts) - silentSeconds)
  return { state: 'pending', attempted: true, delaySeconds, reason: `worker ${owner} went silent`, kept: 'takeover' }
}

export function notSent(delaySeconds: number): Verdict {
  return { state: 'pending', attempted: false, delaySeconds }
}

/** Even a 429 or a 500 may have landed, so after any earlier attempt a refusal does not show that the provider lacks it. */
function refusedState(item: Candidate): 'rejected' | 'unconfirmed' {
  return item.firstAttemptAt === null ? 'rejected' : 'unconfirmed'
}
