import type { World } from '../world/world.js'
import { type Counter, sum } from './counter.js'

/** Usage that a meter was given. Until it is acknowledged or spooled, a crash may lose it. */
export interface Entry {
  counter: Counter
  quantity: number
  acknowledged: boolean
  /** It was tracked, or is a commit that waits for a retry. A simulated process dies only between turns. */
  spooled?: boolean
  event?: { id: string; begunAtMs: number }
}

/** Promises 1, 2, 3 and 10: each counter holds all that was acknowledged or spooled for it, and nothing twice. */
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
    const acknowledged = sum(entries.filter((entry) => entry.acknowledged).map((entry) => entry.quantity))
    const spooled = sum(entries.filter((entry) => entry.spooled && !entry.acknowledged).map((entry) => entry.quantity))
    const sure = acknowledged + spooled
    const doubtful = entries.filter((entry) => !entry.acknowledged && !entry.spooled).map((entry) => entry.quantity)
    const problem = `${counter} has ${used}, with ${acknowledged} acknowledged, ${spooled} spooled and [${doubtful}] in doubt`
    if (used < sure) this.#world.expect(false, used < acknowledged ? 'promise 2' : 'promise 10', problem)
    else this.#world.expect(subsetSums(doubtful).has(used - sure), 'promise 3', problem)
  }
}

function subsetSums(quantities: readonly number[]): Set<number> {
  const sums = new Set([0])
  for (const quantity of quantities) for (const total of [...sums]) sums.add(total + quantity)
  return sums
}
