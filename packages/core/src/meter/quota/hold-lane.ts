import { type Batcher, createBatcher } from '../../batcher.js'
import { MeterstoneError } from '../../errors.js'
import type { Span } from '../../period/period.js'
import { type Amount, toAmount, toDecimal } from '../../quantity/decimal.js'
import type { HoldBatchResult, HoldKey, Reservation } from '../../store/store.js'
import type { MeterContext } from '../context.js'
import type { Feature } from '../features.js'
import type { Balance } from '../read/usage.js'
import type { UsageBuffer } from '../track/buffer.js'
import { missingAmount } from '../writer.js'
import { SettlementQueue } from './settlements.js'

const MAX_BATCH = 1000

/** One hold, from its reservation on. */
export interface HoldRequest {
  key: HoldKey
  feature: Feature
  span: Span
  at: number
  amount: Amount
  limit: Amount | null
}

/** `used` includes this process's unflushed usage, and `held` leaves out the new hold. */
export interface Decision extends Balance {
  granted: boolean
}

type Task = { reserve: HoldRequest; renew?: never } | { renew: HoldKey; reserve?: never } | undefined

/**
 * Shares round trips among reservations, renewals and settlements. Settlements go first in each, so a reservation never
 * meets both a hold and its commit, or neither.
 */
export class HoldLane {
  readonly settlements: SettlementQueue = new SettlementQueue()
  readonly #context: MeterContext
  readonly #buffer: UsageBuffer
  readonly #onUnstored: () => void
  readonly #batcher: Batcher<Task, Decision | boolean | undefined>

  /** `onUnstored` is called with each settlement, so that one that fails is tried again. */
  constructor(context: MeterContext, buffer: UsageBuffer, onUnstored: () => void) {
    this.#context = context
    this.#buffer = buffer
    this.#onUnstored = onUnstored
    this.#batcher = createBatcher(MAX_BATCH, async (tasks: Task[]) => {
      if (this.settlements.inDoubt) await this.#apply([], [])
      return this.#run(tasks)
    })
  }

  reserve(request: HoldRequest): Promise<Decision> {
    return this.#batcher.add({ reserve: request }) as Promise<Decision>
  }

  renew(key: HoldKey): Promise<boolean> {
    return this.#batcher.add({ renew: key }) as Promise<boolean>
  }

  /** Queues the end of a hold. It stays queued until a write of it succeeds. */
  settle({ key, span, at }: HoldRequest, amount: Amount): void {
    const { tenantKey, feature, periodStart, holdId } = key
    const quantity = toDecimal(amount)
    this.settlements.add({ tenantKey, feature, periodStart, holdId, periodEnd: span.end, at, quantity }, amount)
    this.#onUnstored()
  }

  /** Resolves once every settlement queued so far is stored. */
  async flush(): Promise<void> {
    if (!this.settlements.isEmpty) await this.#batcher.add(undefined)
  }

  /** Resolves when no batch is at the store. A reservation needs the flush's receipt until then. */
  idle(): Promise<void> {
    return this.#batcher.idle()
  }

  async #run(tasks: Task[]): Promise<(Decision | boolean | undefined)[]> {
    const renewals = tasks.flatMap((task) => task?.renew ?? [])
    const requests = tasks.flatMap((task) => task?.reserve ?? [])
    const unflushed = requests.map(({ feature, key }) => this.#buffer.unstored(feature, key.tenantKey, key.periodStart))
    const reservations = requests.map((request, index) => toReservation(request, missingAmount(unflushed[index] ?? [])))

    const { renewed, decisions, flushedSeq } = await this.#apply(renewals, reservations).catch((error) => {
      // The holds may have been granted to nobody. If the request is still on its way, their release's receipt voids it.
      for (const request of requests) this.settle(request, 0n)
      throw error
    })
    this.#buffer.acknowledge(flushedSeq)

    const answers = decisions.map(({ granted, used, held }, index) => ({
      granted,
      used: toAmount(used) + missingAmount(unflushed[index] ?? [], flushedSeq),
      held: toAmount(held),
      limit: (requests[index] as HoldRequest).limit,
    }))
    let [answered, renewal] = [0, 0]
    return tasks.map((task) => task && (task.reserve ? answers[answered++] : renewed[renewal++]))
  }

  async #apply(renewals: HoldKey[], reservations: Reservation[]): Promise<HoldBatchResult> {
    if (this.settlements.isEmpty && renewals.length + reservations.length === 0) {
      return { renewed: [], decisions: [], flushedSeq: 0 }
    }
    const ends = this.settlements.nextWrite()
    const { store, holdSeconds } = this.#context
    const { writer } = this.settlements
    try {
      const flushWriter = this.#buffer.writer.id
      const batch = { receipt: writer.receipt, ends, renewals, reservations, holdSeconds, flushWriter }
      const result = await store.applyHolds(batch)
      this.settlements.acknowledge()
      if (result.decisions.length === reservations.length) return result
      throw new MeterstoneError(
        'store_failed',
        'The store got this reservation twice, and did not answer it. Try again',
      )
    } catch (error) {
      writer.failed()
      throw error
    }
  }
}

function toReservation({ key, span, amount, limit }: HoldRequest, unflushed: Amount): Reservation {
  const { tenantKey, feature, periodStart, holdId } = key
  const room = limit === null ? null : toDecimal(limit - unflushed)
  return { tenantKey, feature, periodStart, holdId, periodEnd: span.end, quantity: toDecimal(amount), limit: room }
}
