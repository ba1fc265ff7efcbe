import type { World } from '../world/world.js'
import { type Counter, sum } from './counter.js'

/** Usage that a meter was given. Until it is acknowledged, a crash may lose it. */
export interface Entry {
  counter: Counter
  quantity: number
  acknowledged: boolean
  event?: { id: string; begunAtMs: number }
}

/** Promises 1, 2 and 3: each counter holds all that was acknowledged for it, and nothing twice. */
export class UsageAuditor {
  readonly entries: Entry[] = []
  readonly #world: World

  constructor(world: World) {
    this.#world = world
  }

  given(entry: Entry): Entry {
    this.entries.push(entry)
    return entry
  }

  /** Checks a counter's final total. */
  check(counter: Counter, used: number): void {
    const entries = this.entries.filter((entry) => entry.counter === counter)
    const sure = sum(entries.filter((entry) => entry.acknowledged).map((entry) => entry.quantity))
    const doubtful = entries.filter((entry) => !entry.acknowledged).map((entry) => entry.quantity)
    const problem = `${counter} has ${used}, with ${sure} acknowledged and [${doubtful}] in doubt`
    if (used < sure) this.#world.expect(false, 'promise 2', problem)
    else this.#world.expect(subsetSums(doubtful).has(used - sure), 'promise 3', problem)
  }
}

function subsetSums(quantities: readonly number[]): Set<number> {
  const sums = new Set([0])
  for (const quantity of quantities) for (const total of [...sums]) sums.add(total + quantity)
  return sums
}
