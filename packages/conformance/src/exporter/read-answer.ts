import { messageOf, show, showKind } from '@meterstone/core/internal'
import { type Item, type Outcome, readOutcome, redact } from '@meterstone/exporter-kit'
import type { Attempt } from './attempt.js'
import { fail } from './finding.js'

const IN_DOUBT = 'would be taken as uncertain and sent again, whatever the provider had said'

/** The outcomes in the items' order. Where `normalize` would cover for the adapter, this fails the area. */
export function readAnswer(items: readonly Item[], attempt: Attempt, when: string): Outcome[] {
  const should = 'returned an array with one { id, outcome } for each item, under item.id'
  const spoilsBatch = (did: string): never => fail({ when, did, should, cost: `the whole batch ${IN_DOUBT}` })

  if ('thrown' in attempt) return spoilsBatch(`threw ${JSON.stringify(redact(messageOf(attempt.thrown)))}`)
  if (!Array.isArray(attempt.raw)) return spoilsBatch(`returned ${showKind(attempt.raw)}`)

  const given = new Map<unknown, unknown[]>(items.map(({ id }) => [id, []]))
  for (const entry of attempt.raw) {
    const outcomes = given.get(entry?.id) ?? spoilsBatch(`answered under the id ${show(entry?.id)}, which no item has`)
    outcomes.push(entry.outcome)
  }

  const cost = `that item ${IN_DOUBT}`
  return [...given.values()].map((outcomes, index) => {
    if (outcomes.length !== 1) {
      fail({ when, did: `gave ${outcomes.length} answers for item ${index + 1} of ${items.length}`, should, cost })
    }
    const outcome = readOutcome(outcomes[0])
    if (typeof outcome !== 'string') return outcome
    return fail({ when, did: `answered with ${outcome}`, should: 'given one of the five outcomes', cost })
  })
}
