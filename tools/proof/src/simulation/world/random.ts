import { createHash } from 'node:crypto'

/** Every choice of a run. The same seed gives the same choices. */
export class Random {
  readonly #seed: number
  #draws = 0

  constructor(seed: number) {
    this.#seed = seed
  }

  /** From 0 up to but not including 1. */
  fraction(): number {
    return this.#bytes().readUInt32BE() / 2 ** 32
  }

  /** A whole number, with both ends included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1))
  }

  chance(probability: number): boolean {
    return this.fraction() < probability
  }

  pick<Choice>(choices: readonly Choice[]): Choice {
    return choices[this.between(0, choices.length - 1)] as Choice
  }

  uuid(): string {
    return this.#bytes()
      .toString('hex', 0, 16)
      .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
  }

  #bytes(): Buffer {
    return createHash('sha256')
      .update(`${this.#seed} ${this.#draws++}`)
      .digest()
  }
}
