import type { Amount } from '../../quantity/decimal.js'
import type { HoldEnd, Increment } from '../../store/store.js'
import { type Ticket, type Unstored, Writer } from '../writer.js'

export interface UnstoredSettlement extends Unstored {
  settlement: HoldEnd
}

/** Commits and releases on their way to the store. Like flushes, they leave in numbered writes, one at a time. */
export class SettlementQueue {
  readonly writer: Writer = new Writer()
  #waiting: UnstoredSettlement[] = []
  #ticket: Ticket = { seq: Number.POSITIVE_INFINITY }
  #sent: UnstoredSettlement[] = []

  get isEmpty(): boolean {
    return this.#waiting.length === 0 && this.#sent.length === 0
  }

  get hasCommits(): boolean {
    return this.#sent.some(isCommit) || this.#waiting.some(isCommit)
  }

  /** Whether a write was sent and not acknowledged. */
  get inDoubt(): boolean {
    return this.#sent.length > 0
  }

  add(settlement: HoldEnd, amount: Amount): void {
    this.#waiting.push({ settlement, amount, at: settlement.at, ticket: this.#ticket })
  }

  /** The settlements, if any, of the write that `writer.receipt` now names. They stay the same until `acknowledge`. */
  nextWrite(): HoldEnd[] {
    if (!this.inDoubt) {
      this.#ticket.seq = this.writer.advance()
      this.#ticket = { seq: Number.POSITIVE_INFINITY }
      this.#sent = this.#waiting
      this.#waiting = []
    }
    return this.#sent.map(({ settlement }) => settlement)
  }

  acknowledge(): void {
    this.#sent = []
  }

  /** A tenant's settlements, in one period or in all. */
  unstored(feature: string, tenantKey: string, periodStart?: number): UnstoredSettlement[] {
    return [...this.#sent, ...this.#waiting].filter(
      ({ settlement }) =>
        settlement.tenantKey === tenantKey &&
        settlement.feature === feature &&
        (periodStart === undefined || settlement.periodStart === periodStart),
    )
  }

  /** The commits among them. What was `sent` may have reached the store. */
  backlog(): { sent: Increment[]; waiting: Increment[] } {
    const commits = (list: UnstoredSettlement[]): Increment[] =>
      list.filter(isCommit).map(({ settlement }) => settlement)
    return { sent: commits(this.#sent), waiting: commits(this.#waiting) }
  }
}

function isCommit({ amount }: UnstoredSettlement): boolean {
  return amount > 0n
}
