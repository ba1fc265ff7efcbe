import { type Outcome, uncertain } from './outcome.js'

const CAUTION = { rejected: 0, accepted: 1, retry: 2, uncertain: 3 }

/** The one outcome that stands for several answers about one item, whatever their order. */
export function mostCautious(outcomes: readonly Outcome[]): Outcome {
  const has = (status: Outcome['status']): boolean => outcomes.some((outcome) => outcome.status === status)
  if (has('accepted') && has('rejected')) return uncertain('the exporter answered both accepted and rejected')
  return outcomes.reduce((winner, outcome) => (outranks(outcome, winner) ? outcome : winner))
}

function outranks(one: Outcome, other: Outcome): boolean {
  const lead = CAUTION[one.status] - CAUTION[other.status] || delayOf(one) - delayOf(other)
  // Comparing text puts a reference above none, and keeps order from deciding any other tie.
  return lead === 0 ? textOf(one) > textOf(other) : lead > 0
}

function delayOf(outcome: Outcome): number {
  return outcome.status === 'retry' ? (outcome.afterSeconds ?? -1) : 0
}

function textOf(outcome: Outcome): string {
  if (outcome.status === 'rejected') return outcome.reason
  return (outcome.status === 'accepted' ? outcome.ref : outcome.detail) ?? ''
}
