import type { Dimensions } from '@meterstone/core'
import type { Feature } from '../features.js'
import type { World } from '../world/world.js'
import { type Figures, figuresOf, placesOf, type Write } from './figures.js'

/** Some of an entry. */
interface Part {
  amount: number
  dimensions?: Dimensions | undefined
  /** The meter did not have it before then. */
  begunAtMs: number
  /** Of an event or a correction. */
  id?: string
}

/** Usage that a meter was given. Until it is acknowledged or spooled, a crash may lose it, but only as a whole. */
export interface Entry {
  tenant: string
  feature: Feature
  how: 'tracked' | 'committed' | 'recorded' | 'taken back'
  /** One is its instant. An event without `occurredAt` has one for each try, since any of them may have landed. */
  instants: number[]
  /** The parts of a commit, or an event and its corrections. */
  parts: Part[]
  billedElsewhere?: boolean
  acknowledged: boolean
  /** It was tracked, or is a commit that waits for a retry. A simulated process dies only between turns. */
  spooled?: boolean
}

/** A part that was counted. */
export interface Counted extends Write, Part {
  entry: Entry
}

/**
 * Promises 1, 2, 3, 10 and 11: each total, group, day and limit holds all that was acknowledged or spooled for it, and
 * nothing twice. Whatever was in doubt is in all of them or in none.
 */
export class UsageAuditor {
  readonly entries: Entry[] = []
  /** What `check` has found to be counted. */
  readonly counted: Counted[] = []
  readonly #world: World

  constructor(world: World) {
    this.#world = world
  }

  given(entry: Entry): Entry {
    this.entries.push(entry)
    return entry
  }

  /** Checks the final figures of a tenant's feature: some outcome of what was in doubt has to explain them all. */
  check(tenant: string, feature: Feature, shown: Figures): void {
    const entries = this.entries.filter((entry) => entry.tenant === tenant && entry.feature === feature)
    const [closest] = outcomesOf(entries)
      .map((counted) => {
        const expected = figuresOf(feature, counted)
        const names = [...new Set([...expected.keys(), ...shown.keys()])]
        return { counted, expected, wrong: names.filter((name) => expected.get(name) !== shown.get(name)) }
      })
      .sort((a, b) => a.wrong.length - b.wrong.length)
    if (!closest) return
    this.counted.push(...closest.counted)

    const acknowledged = figuresOf(
      feature,
      closest.counted.filter(({ entry }) => entry.acknowledged),
    )
    const wrongTotals = closest.wrong.filter((name) => name.startsWith('total'))
    for (const name of wrongTotals.length > 0 ? wrongTotals : closest.wrong) {
      const [actual = 0, expected = 0] = [shown.get(name), closest.expected.get(name)]
      const rule = ruleOf(name, actual, expected, acknowledged.get(name) ?? 0)
      this.#world.expect(false, rule, `${tenant} ${feature}: ${name} is ${actual}, not ${expected}`)
    }
  }
}

function ruleOf(figure: string, actual: number, expected: number, acknowledged: number): string {
  if (!figure.startsWith('total')) return figure.startsWith('limit') ? 'limits' : 'promise 11'
  if (actual > expected) return 'promise 3'
  return actual < acknowledged ? 'promise 2' : 'promise 10'
}

/** Every way that the entries may have been counted. Only a handful are ever in doubt. */
function outcomesOf(entries: readonly Entry[]): Counted[][] {
  let outcomes: Counted[][] = [[]]
  for (const entry of entries) {
    const distinct = new Map(entry.instants.map((atMs) => [placesOf(entry.feature, { atMs }).join(), atMs]))
    const ways = [...distinct.values()].map((atMs) => entry.parts.map((part) => ({ ...part, atMs, entry })))
    if (!entry.acknowledged && !entry.spooled) ways.push([])
    outcomes = outcomes.flatMap((outcome) => ways.map((way) => [...outcome, ...way]))
  }
  return outcomes
}
