import { showKind } from '@meterstone/core/internal'
import type { Item } from './item.js'
import { mostCautious } from './most-cautious.js'
import { type Outcome, uncertain } from './outcome.js'
import { readOutcome } from './read-outcome.js'
import { redact } from './redact.js'

/** One outcome for each item, or the ids that were answered for and never sent. */
export type Normalized = { ok: true; outcomes: Map<string, Outcome> } | { ok: false; unknownIds: string[] }

type Sent = readonly Pick<Item, 'id'>[]

/**
 * The one reading of an adapter's answer. Whatever is missing, malformed or contradictory is `uncertain`.
 * It never throws.
 *
 * @example
 * normalize([createItem({ id: 'a' })], [{ id: 'a', outcome: accepted() }])
 * // { ok: true, outcomes: Map { 'a' => { status: 'accepted' } } }
 */
export function normalize(items: Sent, raw: unknown): Normalized {
  try {
    // Object.values skips holes, so a sparse array costs what it holds and not what its length claims.
    if (Array.isArray(raw)) return readEntries(items, Object.values(raw))
    return { ok: true, outcomes: allUncertain(items, `the exporter answered with ${showKind(raw)}, not an array`) }
  } catch {
    return { ok: true, outcomes: allUncertain(items, "the exporter's answer threw as it was read") }
  }
}

/** Every item `uncertain`, for one cause. */
export function allUncertain(items: Sent, cause: string): Map<string, Outcome> {
  const detail = redact(cause)
  return new Map(items.map(({ id }) => [id, uncertain(detail)]))
}

function readEntries(items: Sent, entries: readonly unknown[]): Normalized {
  const answers = new Map<string, Outcome[]>()
  for (const { id } of items) answers.set(id, [])

  const unknownIds = new Set<string>()
  for (const entry of entries as readonly ({ id?: unknown } | null | undefined)[]) {
    const id = entry?.id
    if (typeof id !== 'string') continue
    const known = answers.get(id)
    if (known) known.push(outcomeOf(entry as object))
    else unknownIds.add(id)
  }
  if (unknownIds.size > 0) return { ok: false, unknownIds: [...unknownIds].sort() }

  const outcomes = new Map<string, Outcome>()
  for (const [id, given] of answers) {
    outcomes.set(id, given.length > 1 ? mostCautious(given) : (given[0] ?? uncertain('the exporter gave no answer')))
  }
  return { ok: true, outcomes }
}

function outcomeOf(entry: { outcome?: unknown }): Outcome {
  try {
    const outcome = readOutcome(entry.outcome)
    return typeof outcome === 'string' ? uncertain(redact(`the exporter answered with ${outcome}`)) : outcome
  } catch {
    return uncertain("the exporter's outcome threw as it was read")
  }
}
