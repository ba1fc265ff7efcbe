import {
  type Answer,
  accepted,
  type Description,
  type Exporter,
  type Item,
  type Outcome,
  rejected,
  retry,
  uncertain,
} from '@meterstone/exporter-kit'
import type { SimulatedProcess } from '../world/process.js'
import type { World } from '../world/world.js'

export const HORIZON_SECONDS = 3600
const LATENCIES_MS = [20, 20, 200, 1500, 40_000]

/** A billing provider that charges once for each identifier that it still remembers, and often lies about it. */
export class Provider {
  readonly description: Description
  /** How often each identifier has been charged. */
  readonly charges = new Map<string, number>()
  down = false
  readonly #world: World
  readonly #seenAt = new Map<string, number>()
  readonly #lastSender = new Map<string, SimulatedProcess>()
  readonly #lieRate: number

  constructor(world: World) {
    const { random } = world
    this.#world = world
    this.#lieRate = random.pick([0.1, 0.3, 0.6])
    this.description = {
      maxBatch: random.pick([2, 10, 100]),
      idempotencyHorizonSeconds: HORIZON_SECONDS,
      timestampWindow: { pastSeconds: 35 * 86_400, futureSeconds: random.pick([60, 300]) },
      supports: random.chance(0.7) ? ['usage_window', 'event', 'correction'] : ['usage_window', 'event'],
    }
  }

  has(identifier: string): boolean {
    return this.charges.has(identifier)
  }

  /** Takes back a charge, and goes on remembering its identifier. */
  refuse(identifier: string): void {
    this.charges.delete(identifier)
  }

  /** The exporter of one worker. `onSend` hears of each item before the provider does. */
  exporterFor(process: SimulatedProcess, onSend: (item: Item) => void): Exporter {
    const { random } = this.#world
    return {
      describe: () => this.description,
      deliver: async (items): Promise<Answer[]> => {
        items.forEach(onSend)
        const answers = items.map(({ id, payload }) => ({ id, outcome: this.#answer(payload.identifier) }))
        this.#world.note(process.name, 'sends', answers.map(({ id, outcome }) => `${id}:${outcome.status}`).join(' '))
        if (this.#world.healed) return answers
        // The worst moment to wake: another worker has the same items in flight.
        for (const { id } of items) {
          if (random.chance(0.5)) this.#lastSender.get(id)?.wake()
          this.#lastSender.set(id, process)
        }
        // The worst moment to freeze: the answer is on its way, and will be stale when it is read.
        if (random.chance(0.15)) process.freeze(random.pick([3000, 60_000, 600_000]))
        await process.sleep(random.pick(LATENCIES_MS))
        if (!random.chance(this.#lieRate / 3)) return answers
        if (random.chance(0.5)) throw new Error('socket hang up')
        return random.pick([answers.slice(1), [...answers, { id: 'never sent', outcome: accepted() }]])
      },
    }
  }

  #answer(identifier: string): Outcome {
    const { random, healed } = this.#world
    if (healed || !(this.down || random.chance(this.#lieRate))) {
      this.#take(identifier)
      return accepted()
    }
    if (!this.down && random.chance(0.25)) return rejected('invalid')
    if (random.chance(0.5)) this.#take(identifier)
    return random.pick([retry(), retry(2), retry(900), uncertain()])
  }

  #take(identifier: string): void {
    const { nowMs } = this.#world.scheduler
    if (nowMs - (this.#seenAt.get(identifier) ?? Number.NEGATIVE_INFINITY) < HORIZON_SECONDS * 1000) return
    this.#seenAt.set(identifier, nowMs)
    this.charges.set(identifier, (this.charges.get(identifier) ?? 0) + 1)
  }
}
