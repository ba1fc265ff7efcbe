import { type Action, createOutbox, type Outbox, type StoredItem } from '@meterstone/outbox'
import { FIRST, SUCCESSOR } from '../destinations.js'
import type { Host, Scene } from '../scene.js'

/** A person reads a list, asks the provider, and only then decides. */
const THINKING_MS = 15_000

/** One person, who does one thing at a time and is right about what the provider has. */
export class Operator {
  readonly host: Host
  readonly outbox: Outbox
  busy = false
  readonly #scene: Scene
  readonly #onRetired: () => void

  constructor(scene: Scene, onRetired: () => void) {
    this.#scene = scene
    this.#onRetired = onRetired
    this.host = scene.boot('operator')
    const { store, process } = this.host
    this.outbox = createOutbox({ store, destinations: {}, clock: process.clock, onError: scene.onError })
  }

  /** Begins `task`, unless one is under way. */
  begin(task: 'resolveParked' | 'passOnRefusal' | 'prune' | 'retire'): void {
    if (this.busy) return
    this.busy = true
    void this.host.process
      .run(() => this[task]().catch(this.#scene.onError))
      .finally(() => {
        this.busy = false
      })
  }

  async resolveParked(): Promise<void> {
    const parked: StoredItem[] = []
    for (const state of ['unconfirmed', 'rejected'] as const) parked.push(...(await this.outbox.list({ state })).items)
    if (parked.length === 0) return
    await this.host.process.sleep(THINKING_MS)
    const decisions = new Map<Action, string[]>()
    for (const item of parked) {
      const action = this.#decide(item)
      decisions.set(action, [...(decisions.get(action) ?? []), item.id])
    }
    for (const [action, ids] of decisions) {
      this.#scene.world.note(this.host.process.name, `resolves by ${action}`, ids.join(' '))
      await this.outbox.resolve(ids, action, { note: 'Checked with the provider' })
    }
  }

  /** The provider takes back a charge, perhaps while its answer is on its way. It reports that until it is heard. */
  async passOnRefusal(): Promise<void> {
    const { world, provider, items, destinations, onError } = this.#scene
    const charged = [...items.items.values()].filter(
      (item) => provider.has(item.identifier) && !item.deleted && item.destination in destinations,
    )
    if (charged.length === 0) return
    const { destination, identifier } = world.random.pick(charged.slice(-5))
    world.note(this.host.process.name, 'marks rejected', identifier)
    const report = { destination, identifiers: [identifier], reason: 'unknown customer' }
    for (;;) {
      const heard = await this.outbox.markRejected(report).catch(onError)
      if (heard) return heard.unknown.length === 0 ? provider.refuse(identifier) : undefined
      await this.host.process.sleep(200)
    }
  }

  async prune(): Promise<void> {
    const { world, firstPruneAtMs } = this.#scene
    world.note(this.host.process.name, 'prunes')
    this.#scene.firstPruneAtMs = Math.min(firstPruneAtMs, world.scheduler.nowMs)
    await this.outbox.prune({ before: new Date(world.wallMs - 60_000) })
  }

  /** Has the first destination replaced, and asks until it has an answer. */
  async retire(): Promise<void> {
    const { world, destinations, inDoubt, onError } = this.#scene
    if (!destinations[FIRST]) return
    this.#scene.mayBeRetired = true
    for (;;) {
      try {
        await this.outbox.retire(FIRST, { note: 'A new provider', successor: SUCCESSOR, inDoubt })
        break
      } catch (error) {
        const { code } = error as { code?: string }
        if (code === 'destination_retired') break
        if (code === 'items_in_doubt' || code === 'unknown_destination') return
        onError(error)
        if (world.findings.length > 0) return
        await this.host.process.sleep(200)
      }
    }
    this.#onRetired()
  }

  #decide({ identifier, refused, subjectKind }: StoredItem): Action {
    const { world, provider } = this.#scene
    if (provider.has(identifier)) return 'accept'
    if (!provider.description.supports.includes(subjectKind)) return 'discard'
    return world.random.pick<Action>(refused ? ['reissue', 'discard'] : ['resend', 'resend', 'reissue', 'discard'])
  }
}
