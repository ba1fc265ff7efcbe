import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Copies, recoverCopies, targetOf } from '@meterstone/core/internal'
import type { Host, Scene } from '../scene.js'

/** Someone who copies the spool folder, whoever is alive, and gives the copy to `meterstone recover` later. */
export class Recoverer {
  readonly host: Host
  readonly #scene: Scene
  readonly #kept: Copies[] = []

  constructor(scene: Scene) {
    this.#scene = scene
    this.host = scene.boot('recoverer')
  }

  begin(): void {
    const { disk, world, onError } = this.#scene
    const taken = disk.files.map((name) => {
      const copies = new Copies('spool')
      for (const line of readFileSync(join(disk.dir, name), 'utf8').split('\n')) copies.read(line)
      return copies
    })
    if (taken.length === 0) return
    this.#kept.push(...taken)
    this.host.process.after(world.random.pick([1, 300, 5000]), () => void this.#recover(taken).catch(onError))
  }

  /** By now their writers have closed, or have been recovered by a meter. */
  recoverAllAgain(): Promise<void> {
    return this.#recover(this.#kept)
  }

  async #recover(all: readonly Copies[]): Promise<void> {
    const { store, process } = this.host
    const target = await targetOf(store.recovery, () => process.clock.now().getTime())
    for (const copies of all) {
      const { counted } = await recoverCopies(target, copies)
      if (counted > 0) this.#scene.world.note(process.name, 'recovers a copy')
    }
  }
}
