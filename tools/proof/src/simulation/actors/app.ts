import { createMeter, type Meter, type MeterEvent } from '@meterstone/core'
import { counterOf } from '../auditor/counter.js'
import { HOLD_SECONDS, LIMIT } from '../auditor/holds.js'
import type { Entry } from '../auditor/usage.js'
import type { Host, Scene } from '../scene.js'

export const TENANTS = ['acme', 'globex'] as const
export const FEATURES = { tokens: {}, seats: { limit: LIMIT } }

/** A process with a meter. It tells the auditor what it gives the meter, and what the meter acknowledges. */
export class App {
  readonly host: Host
  readonly meter: Meter
  readonly #scene: Scene
  readonly #given: Entry[] = []

  constructor(scene: Scene) {
    this.#scene = scene
    this.host = scene.boot('app')
    const { store, process } = this.host
    const { onError, disk, world } = scene
    const options = { store, features: FEATURES, clock: process.clock, holdSeconds: HOLD_SECONDS, onError }
    const onEvent = ({ type }: MeterEvent) => type === 'recovered' && world.note(process.name, 'recovers a spool')
    this.meter = process.run(() => createMeter({ ...options, spool: { dir: disk.dir }, onEvent }))
  }

  /** Quantities are far apart, so that a total shows which of them it holds. */
  async track(): Promise<void> {
    const { random } = this.#scene.world
    const [tenant, quantity] = [random.pick(TENANTS), random.between(1, 1e6)]
    this.#give({
      counter: counterOf(tenant, 'tokens', this.meter.clock.now()),
      quantity,
      acknowledged: false,
      spooled: true,
    })
    this.meter.track(tenant, 'tokens', quantity)
  }

  async flush(how: 'flush' | 'close' = 'flush'): Promise<void> {
    const before = [...this.#given]
    await this.meter[how]()
    for (const entry of before) entry.acknowledged = true
  }

  /** Reserves, works for a while, and commits part, twice over. Some holds are abandoned. */
  async hold(): Promise<void> {
    const { world, holds } = this.#scene
    const { random } = world
    const [tenant, reserved, askedAtMs] = [random.pick(TENANTS), random.between(3, 12), world.scheduler.nowMs]
    const counter = counterOf(tenant, 'seats', this.meter.clock.now())
    const hold = await this.meter.reserve(tenant, 'seats', reserved)
    world.note(this.host.process.name, hold.allowed ? 'is granted a hold' : 'is refused a hold', counter)
    if (!hold.allowed) return
    const audited = holds.granted(counter, reserved, askedAtMs)
    await this.host.process.sleep(random.pick([10, 500, 3000]))
    if (world.healed || random.chance(0.15)) return

    const entry = this.#give({ counter, quantity: random.between(0, reserved), acknowledged: false })
    const end = (): Promise<void> => (entry.quantity > 0 ? hold.commit(entry.quantity) : hold.release())
    audited.ending(entry.quantity)
    await end().catch(() => {
      entry.spooled = true
    })
    await end()
    entry.acknowledged = true
    audited.ended()
  }

  #give(entry: Entry): Entry {
    this.#given.push(this.#scene.usage.given(entry))
    return entry
  }
}
