import { DAY_MS } from '../../clock/day.js'
import type { Span } from '../../period/period.js'
import { type Amount, ONE, toAmount, toDecimal } from '../../quantity/decimal.js'
import type { Increment } from '../../store/store.js'
import type { Feature } from '../features.js'
import type { Ticket, Unstored } from '../writer.js'

/** `stepsOf` gives less than 10^14, so a sum below this stays a safe integer after one more addition. */
const SPILL_STEPS = 8e15

/** The unflushed sum for one tenant, feature, period and day. */
export class Cell {
  readonly feature: Feature
  readonly tenantKey: string
  readonly periodStart: number
  readonly day: number
  /** The next cell of the same tenant and feature. */
  sibling: Cell | undefined
  /** Whether it waits to be flushed, and the cell that waits behind it. */
  queued = false
  behind: Cell | undefined

  // Of its newest usage. Unlike an instant, a time of day is small enough for V8 to keep in the cell itself.
  #span: Span
  #timeOfDay = 0
  // The sum is a plain number for speed, plus a bigint for what would not be exact in one.
  #steps = 0
  #rest: Amount = 0n
  #ticket: Ticket | undefined
  #sent: { increment: Increment; ticket: Ticket } | undefined

  constructor(feature: Feature, tenantKey: string, span: Span, day: number) {
    this.feature = feature
    this.tenantKey = tenantKey
    this.periodStart = span.start
    this.day = day
    this.#span = span
  }

  add(steps: number, span: Span, ms: number): void {
    if (this.#steps > SPILL_STEPS) this.#spill()
    this.#steps += steps
    const timeOfDay = (ms - this.day * DAY_MS) | 0
    if (timeOfDay >= this.#timeOfDay) {
      this.#timeOfDay = timeOfDay
      this.#span = span
    }
  }

  addAmount(amount: Amount, span: Span, ms: number): void {
    this.#rest += amount
    this.add(0, span, ms)
  }

  /** The sum that has not been sent. */
  get increment(): Increment {
    const isSmallWhole = this.#rest === 0n && this.feature.scale === 1
    return {
      tenantKey: this.tenantKey,
      feature: this.feature.name,
      periodStart: this.periodStart,
      periodEnd: this.#span.end,
      at: this.#at,
      quantity: isSmallWhole ? String(this.#steps) : toDecimal(this.#amount()),
    }
  }

  /** Moves the sum into the flush numbered `ticket.seq`. */
  send(ticket: Ticket): Increment {
    const { increment } = this
    this.#sent = { increment, ticket }
    if (this.#ticket) this.#ticket.seq = ticket.seq
    this.#ticket = undefined
    this.#steps = 0
    this.#rest = 0n
    return increment
  }

  stored(): void {
    this.#sent = undefined
  }

  /** What is waiting and what is in flight. The tickets tell later which flush took each. */
  unstored(): Unstored[] {
    this.#ticket ??= { seq: Number.POSITIVE_INFINITY }
    const at = this.#at
    const waiting = { amount: this.#amount(), at, ticket: this.#ticket }
    if (!this.#sent) return [waiting]
    return [waiting, { amount: toAmount(this.#sent.increment.quantity), at, ticket: this.#sent.ticket }]
  }

  get #at(): number {
    return this.day * DAY_MS + this.#timeOfDay
  }

  #amount(): Amount {
    return this.#rest + (BigInt(this.#steps) * ONE) / BigInt(this.feature.scale)
  }

  #spill(): void {
    this.#rest = this.#amount()
    this.#steps = 0
  }
}
