import type { ReconciledCounter, Reconciliation } from '@meterstone/outbox'
import type { Cached } from '../cache.js'
import { keyOf, type Survey } from './survey.js'

/** All that is known of a scope. Each part is as old as it says. */
export interface Findings {
  /** One page of counters, with the provider's totals. */
  listed: Cached<Reconciliation>
  /** Every counter, in Meterstone's own books. */
  books: Cached<Survey>
  /** Every counter, with the provider's totals, if an operator asked for that. */
  sweep: Cached<Survey> | undefined
}

/** The counters that need a person. Where two parts cover one, the later is believed, unless it knows less. */
export function differencesOf({ listed, books, sweep }: Findings): ReconciledCounter[] {
  const parts = [
    { at: sweep?.result?.at, counters: sweep?.result?.value.differences.filter(providerDiffers) },
    { at: books.result?.at, counters: books.result?.value.differences },
    { at: listed.result?.at, counters: listed.result?.value.counters },
  ].sort((a, b) => Number(a.at ?? 0) - Number(b.at ?? 0))

  const latest = new Map<string, ReconciledCounter>()
  for (const counter of parts.flatMap(({ counters }) => counters ?? [])) {
    const earlier = latest.get(keyOf(counter))
    const knowsLess = earlier?.needsPerson && counter.needsPerson && wasAsked(earlier) && !wasAsked(counter)
    if (!knowsLess) latest.set(keyOf(counter), counter)
  }
  return [...latest.values()].filter(({ needsPerson }) => needsPerson)
}

function wasAsked({ providerTotal, providerError }: ReconciledCounter): boolean {
  return (providerTotal ?? providerError) !== null
}

/** All that a sweep adds to the books, which are read again far more often. */
function providerDiffers({ difference, providerError }: ReconciledCounter): boolean {
  return providerError !== null || (difference ?? '0') !== '0'
}
