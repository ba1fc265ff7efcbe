import { QUARTER_MS } from '../../counting/days.js'
import type { Span } from '../../period/period.js'
import { type Amount, ONE, toDecimal } from '../../quantity/decimal.js'
import type { Increment } from '../../store/store.js'
import type { Feature } from '../features/features.js'
import type { Sum } from '../write-queue.js'

/** `stepsOf` gives less than 10^14, so a sum below this stays a safe integer after one more addition. */
const SPILL_STEPS = 8e15

/** What was tracked for one counter in one quarter of an hour. Once it has been sent, later usage goes to a new cell. */
export class Cell implements Sum {
  readonly seq: number
  readonly feature: Feature
  readonly tenantKey: string
  /** Quarters of an hour since 1970. */
  readonly quarter: number
  /** The next older cell of the same tenant and feature. */
  sibling: Cell | undefined
  /** Whether a newer cell has taken its place. */
  isReplaced = false
  /** The spool's count of turns when this was last added to. */
  changedInTurn = 0
  /** Of its newest usage. Unlike an instant, an offset is small enough for V8 to keep in the cell itself. */
  offsetMs = 0
  /** The sum is a plain number for speed, plus a bigint for what would not be exact in one. */
  steps = 0
  /** Whether `steps` and `offsetMs` are all that has changed since it was opened. */
  isPlain = true

  #rest: Amount = 0n
  /** Of its newest usage. Sources give the same object again, which is quicker to compare than its bounds. */
  #span: Span

  constructor(seq: number, feature: Feature, tenantKey: string, span: Span, quarter: number) {
    this.seq = seq
    this.feature = feature
    this.tenantKey = tenantKey
    this.quarter = quarter
    this.#span = span
  }

  /** Whether usage at `ms` belongs in it. */
  covers(span: Span, ms: number): boolean {
    const offsetMs = ms - this.quarter * QUARTER_MS
    return offsetMs >= 0 && offsetMs < QUARTER_MS && (span === this.#span || span.start === this.periodStart)
  }

  add(steps: number, span: Span, ms: number): void {
    if (this.steps > SPILL_STEPS) this.#spill()
    this.steps += steps
    const offsetMs = (ms - this.quarter * QUARTER_MS) | 0
    if (offsetMs < this.offsetMs) return
    this.offsetMs = offsetMs
    if (span === this.#span) return
    if (span.end !== this.#span.end) this.isPlain = false
    this.#span = span
  }

  addAmount(amount: Amount, span: Span, ms: number): void {
    this.#rest += amount
    this.isPlain = false
    this.add(0, span, ms)
  }

  get increment(): Increment {
    const isSmallWhole = this.#rest === 0n && this.feature.scale === 1
    return {
      tenantKey: this.tenantKey,
      feature: this.feature.name,
      periodStart: this.periodStart,
      periodEnd: this.#span.end,
      at: this.at,
      quantity: isSmallWhole ? String(this.steps) : toDecimal(this.amount),
    }
  }

  get periodStart(): number {
    return this.#span.start
  }

  get at(): number {
    return this.quarter * QUARTER_MS + this.offsetMs
  }

  get amount(): Amount {
    return this.#rest + (BigInt(this.steps) * ONE) / BigInt(this.feature.scale)
  }

  #spill(): void {
    this.#rest = this.amount
    this.steps = 0
    this.isPlain = false
  }
}
