import type { Amount } from '../quantity/decimal.js'
import type { Increment, Receipt } from '../store/store.js'

/** Few enough sums that writing them out holds the event loop, and their rows' locks, for a few milliseconds. */
export const MAX_WRITE_SIZE = 1000

/** Usage that this process has taken and the store may not have yet: what was tracked for a counter, or a commit. */
export interface Sum<Written extends Increment = Increment> {
  /** Its number in its queue. The store has it once the writer's receipt has reached this. */
  readonly seq: number
  readonly amount: Amount
  readonly increment: Written
  /** Whether the next sum is another part of the same commit, and so goes in the same write. */
  readonly isContinued?: boolean
}

/** One write. Its receipt has the number of its last sum. */
export interface Write<Written> {
  receipt: Receipt
  increments: Written[]
}

/**
 * Sums on their way to the store. They are numbered as they join, and leave in that order, one write at a time. A write
 * is repeated unchanged until it is acknowledged, so the store can tell a repeat by its number.
 */
export class WriteQueue<Entry extends Sum = Sum> {
  /** The highest number that has been given out, that has been sent, and that is known to be stored. */
  lastSeq = 0
  sentSeq = 0
  storedSeq = 0
  /** Their numbers have no gaps, and end at `lastSeq`. */
  readonly sums: Entry[] = []

  onStored: (() => void) | undefined

  #writer: string | undefined
  #write: Write<Entry['increment']> | undefined
  #hasWritten = false
  #mustKeepReceipt = false

  /** Made on first use: edge runtimes forbid randomness at start-up, and a start-up snapshot would share it. */
  get writer(): string {
    this.#writer ??= crypto.randomUUID()
    return this.#writer
  }

  get isEmpty(): boolean {
    return this.sums.length === 0
  }

  /** A release is a sum of nothing. */
  get hasUsage(): boolean {
    return this.sums.some(({ amount }) => amount > 0n)
  }

  /** Whether sums were sent and not acknowledged. */
  get inDoubt(): boolean {
    return this.#write !== undefined
  }

  add(create: (seq: number) => Entry): Entry {
    const sum = create(++this.lastSeq)
    this.sums.push(sum)
    return sum
  }

  /** The write to send now. One with no sums takes a number of its own, and is not repeated. */
  nextWrite(): Write<Entry['increment']> {
    if (this.#write) return this.#write
    let size = MAX_WRITE_SIZE
    while (this.sums[size - 1]?.isContinued) size++
    const sums = this.sums.slice(0, size)
    this.sentSeq = sums.at(-1)?.seq ?? ++this.lastSeq
    this.#hasWritten = true
    const write = { receipt: { writer: this.writer, seq: this.sentSeq }, increments: sums.map((sum) => sum.increment) }
    if (sums.length > 0) this.#write = write
    return write
  }

  /** Lets go of the write in doubt if the store's highest number shows that it has it, and returns its sums. */
  acknowledge(storedSeq: number): Entry[] {
    const write = this.#write
    if (!write || write.receipt.seq > storedSeq) return []
    this.#write = undefined
    this.storedSeq = write.receipt.seq
    const stored = this.sums.splice(0, write.increments.length)
    this.onStored?.()
    return stored
  }

  /** For when a copy of a sum is out of our hands, as a request that failed is. Only the receipt would stop it. */
  keepReceipt(): void {
    this.#mustKeepReceipt = true
  }

  /** Returns the writer whose receipt the store may drop, and takes a new one for any later write. */
  finish(): string | undefined {
    if (!this.#hasWritten || this.#mustKeepReceipt || !this.isEmpty) return undefined
    const writer = this.#writer
    this.#writer = undefined
    this.#hasWritten = false
    return writer
  }
}
