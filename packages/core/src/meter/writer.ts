import type { Amount } from '../quantity/decimal.js'
import type { Receipt } from '../store/store.js'

/** The number of the write that carries some usage. It is infinite until that write is made. */
export interface Ticket {
  seq: number
}

/** Usage that this process has taken and the store may or may not have yet. */
export interface Unstored {
  amount: Amount
  at: number
  ticket: Ticket
}

/** Numbers one stream of writes, so that the store can tell a repeat from a new write. */
export class Writer {
  #id: string | undefined
  #seq = 0
  #everFailed = false

  /** Made on first use: edge runtimes forbid randomness at start-up, and a start-up snapshot would share it. */
  get id(): string {
    this.#id ??= crypto.randomUUID()
    return this.#id
  }

  get receipt(): Receipt {
    return { writer: this.id, seq: this.#seq }
  }

  advance(): number {
    return ++this.#seq
  }

  failed(): void {
    this.#everFailed = true
  }

  /**
   * Returns the id whose receipt the store may drop, and takes a new one for any later write. After a failure the
   * receipt must stay: the failed request may still be on its way, and nothing else would stop it.
   */
  finish(): string | undefined {
    if (this.#seq === 0 || this.#everFailed) return undefined
    const id = this.#id
    this.#id = undefined
    this.#seq = 0
    return id
  }
}

/** The part of `usage` that is missing from a store whose highest number for its writer is `storedSeq`. */
export function missingAmount(usage: readonly Unstored[], storedSeq = 0): Amount {
  let total = 0n
  for (const { amount, ticket } of usage) if (ticket.seq > storedSeq) total += amount
  return total
}
