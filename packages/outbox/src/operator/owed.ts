import { type Amount, type CounterKey, type Decimal, toAmount, toDecimal } from '@meterstone/core'
import type { Query, SQL } from '@meterstone/postgres/internal'
import { OPEN_STATES } from '../item-state.js'
import { includesAll } from '../registry/feature-list.js'
import type { Stored } from '../registry/stored.js'
import { readBooks } from './books.js'

/** What a destination has yet to get of one feature: the quantity in its open items, and the quantity not yet staged. */
export interface Owed {
  feature: string
  inItems: Decimal
  unstaged: Decimal
}

/** What a destination is owed, for one tenant or for all, by its books. Features that it is owed nothing of are left out. */
export async function owedTo(query: Query, s: SQL, destination: Stored, tenantKey?: string): Promise<Owed[]> {
  const sums = new Map<string, { inItems: Amount; unstaged: Amount }>()
  let after: CounterKey | undefined
  do {
    const { rows, next } = await readBooks(query, s, destination, { after, tenantKey })
    for (const books of rows) {
      const sum = sums.get(books.feature) ?? { inItems: 0n, unstaged: 0n }
      for (const state of OPEN_STATES) sum.inItems += toAmount(books[state])
      if (includesAll(destination.features, [books.feature])) sum.unstaged += toAmount(books.unstaged)
      sums.set(books.feature, sum)
    }
    after = next
  } while (after)
  return [...sums]
    .filter(([, { inItems, unstaged }]) => inItems !== 0n || unstaged !== 0n)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([feature, { inItems, unstaged }]) => ({
      feature,
      inItems: toDecimal(inItems),
      unstaged: toDecimal(unstaged),
    }))
}
