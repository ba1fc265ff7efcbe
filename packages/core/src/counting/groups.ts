import type { Aggregation, Dimensions } from '../store/details.js'
import type { Grouping } from '../store/reads.js'
import { combine, type Figure, NO_FIGURE } from './aggregation.js'

export const NO_DIMENSIONS: Dimensions = Object.freeze({})

export function valueIn(dimensions: Dimensions | undefined, name: string): string | null {
  return dimensions && Object.hasOwn(dimensions, name) ? (dimensions[name] ?? null) : null
}

/** Just the dimensions that are named, in that order. */
export function pick(dimensions: Dimensions | undefined, names: readonly string[]): Dimensions {
  return names.length === 0 ? NO_DIMENSIONS : Object.fromEntries(names.map((name) => [name, valueIn(dimensions, name)]))
}

export function matches(dimensions: Dimensions | undefined, where: Dimensions): boolean {
  return Object.keys(where).every((name) => valueIn(dimensions, name) === where[name])
}

/** The usage of one combination of values, on one day or in a whole period. */
export interface Group extends Figure {
  day: string
  values: (string | null)[]
}

/** Adds usage up by day and by some of its dimensions. */
export class Groups {
  readonly #aggregation: Aggregation
  readonly #grouping: Grouping
  readonly #groups = new Map<string, Group>()

  constructor(aggregation: Aggregation, grouping: Grouping) {
    this.#aggregation = aggregation
    this.#grouping = grouping
  }

  get all(): Group[] {
    return [...this.#groups.values()]
  }

  /** For usage with all of its dimensions, which is left out unless it matches. */
  addUsage(dimensions: Dimensions | undefined, figure: Figure, day = ''): void {
    const { where, groupBy } = this.#grouping
    if (!matches(dimensions, where)) return
    const values = groupBy.map((name) => valueIn(dimensions, name))
    this.add(values, figure, day)
  }

  add(values: (string | null)[], figure: Figure, day = ''): void {
    // No value is empty, or has a NUL.
    const id = `${day}\0${values.join('\0')}`
    const { amount, at } = combine(this.#aggregation, this.#groups.get(id) ?? NO_FIGURE, figure)
    this.#groups.set(id, { day, values, amount, at })
  }
}
