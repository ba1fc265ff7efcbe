import type { Recorded } from '@meterstone/core'
import { type Counter, counterOf } from '../auditor/counter.js'
import type { Scene } from '../scene.js'
import { type App, TENANTS } from './app.js'

const MAX_LATENESS_MS = 2 * 3_600_000

interface CallerEvent {
  id: string
  begunAtMs: number
  tenant: string
  quantity: number
  occurredAt?: Date | undefined
  corrects?: CallerEvent | undefined
  /** Where its tries would have counted it. Without `occurredAt`, that depends on whose clock was read. */
  candidates: Set<Counter>
  /** Where it is counted, once that is acknowledged. */
  counter?: Counter
  corrected?: boolean
}

/** Whoever sends events and corrections. It outlives the apps, and repeats itself through any of them. */
export class Caller {
  readonly #scene: Scene
  readonly #events: CallerEvent[] = []

  constructor(scene: Scene) {
    this.#scene = scene
  }

  record(app: App): Promise<void> {
    const { random, wallMs } = this.#scene.world
    const occurredAt = random.chance(0.4) ? new Date(wallMs - random.between(0, MAX_LATENESS_MS)) : undefined
    return this.#begin(app, { tenant: random.pick(TENANTS), quantity: random.between(2, 1e6), occurredAt })
  }

  async correct(app: App): Promise<void> {
    const { random } = this.#scene.world
    const corrects = this.#events.find((event) => event.counter && !event.corrects && !event.corrected)
    if (!corrects) return
    corrects.corrected = true
    await this.#begin(app, { tenant: corrects.tenant, quantity: random.between(1, corrects.quantity), corrects })
  }

  /** Sends an event again, whether or not it was acknowledged. */
  async repeat(app: App): Promise<void> {
    if (this.#events.length > 0) await this.#send(app, this.#scene.world.random.pick(this.#events.slice(-4)))
  }

  async repeatUnacknowledged(app: App): Promise<void> {
    for (const event of this.#events) if (!event.counter) await this.#send(app, event)
  }

  #begin(app: App, facts: Omit<CallerEvent, 'id' | 'begunAtMs' | 'candidates'>): Promise<void> {
    const begunAtMs = this.#scene.world.scheduler.nowMs
    const event = { ...facts, id: `event_${this.#events.length}`, begunAtMs, candidates: new Set<Counter>() }
    this.#events.push(event)
    return this.#send(app, event)
  }

  async #send({ meter, host }: App, event: CallerEvent): Promise<void> {
    const { world, usage } = this.#scene
    const { id, tenant, quantity, occurredAt, corrects } = event
    const call = (tx?: unknown): Promise<Recorded> => {
      event.candidates.add(corrects?.counter ?? counterOf(tenant, 'tokens', occurredAt ?? meter.clock.now()))
      return corrects
        ? meter.correct(tenant, 'tokens', quantity, { id, of: corrects.id, tx })
        : meter.record(tenant, 'tokens', quantity, { id, occurredAt, tx })
    }
    const { status, period } = await (world.random.chance(0.25) ? host.db.transaction(call) : call())

    const counter = counterOf(tenant, 'tokens', period.start)
    world.note(host.process.name, `${corrects ? 'correction' : 'event'} ${status}`, id)
    const isRight = event.counter ? event.counter === counter : event.candidates.has(counter)
    world.expect(isRight, 'promise 1', `${id} was reported in ${counter}`)
    if (event.counter) return
    event.counter = counter
    usage.given({ counter, quantity: corrects ? -quantity : quantity, acknowledged: true, event })
  }
}
