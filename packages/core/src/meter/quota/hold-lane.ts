import { Batcher } from '../../batcher.js'
import { MeterstoneError } from '../../errors.js'
import type { Span } from '../../period/period.js'
import { type Amount, toAmount, toDecimal } from '../../quantity/decimal.js'
import type { HoldBatchResult, HoldEnd, HoldKey, Reservation } from '../../store/store.js'
import type { MeterContext } from '../context.js'
import type { Feature } from '../features.js'
import type { Standing } from '../read/usage.js'
import type { Spool } from '../spool/spool.js'
import type { SpoolFile } from '../spool/spool-file.js'
import type { UsageBuffer } from '../track/buffer.js'
import { MAX_WRITE_SIZE, missingAmount, type NotedSum, type Sum, WriteQueue } from '../write-queue.js'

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
export interface Decision extends Standing {
  granted: boolean
}

/** With neither `reserve` nor `renew`, it only waits for the ends that are queued. */
interface Task {
  reserve?: HoldRequest
  renew?: HoldKey
  isGivenUp?: true
}

type Answer = Decision | boolean | undefined
type QueuedEnd = Sum<HoldEnd> & NotedSum

/**
 * Shares round trips among reservations, renewals and the ends of holds. Ends go first in each, so a reservation never
 * meets both a hold and its commit, or neither.
 */
export class HoldLane {
  readonly queue: WriteQueue<QueuedEnd> = new WriteQueue()
  readonly #context: MeterContext
  readonly #buffer: UsageBuffer
  readonly #spool: Spool
  readonly #file: SpoolFile | undefined
  readonly #onUnflushed: () => void
  readonly #batcher = new Batcher<Task, Answer>({
    run: (tasks) => this.#run(tasks),
    onGiveUp(task) {
      task.isGivenUp = true
    },
  })

  /** `onUnflushed` is called with each end, so that one that fails is tried again. */
  constructor(context: MeterContext, buffer: UsageBuffer, spool: Spool, onUnflushed: () => void) {
    this.#spool = spool
    this.#file = spool.fileFor(this.queue)
    this.#context = context
    this.#buffer = buffer
    this.#onUnflushed = onUnflushed
  }

  reserve(request: HoldRequest): Promise<Decision> {
    return this.#batcher.add({ reserve: request }) as Promise<Decision>
  }

  renew(key: HoldKey): Promise<boolean> {
    return this.#batcher.add({ renew: key }) as Promise<boolean>
  }

  /** Queues the end of a hold. It stays queued until a write of it succeeds. */
  end({ key, span, at }: HoldRequest, amount: Amount): void {
    const { tenantKey, feature, periodStart, holdId } = key
    const increment = { tenantKey, feature, periodStart, holdId, periodEnd: span.end, at, quantity: toDecimal(amount) }
    this.queue.add((seq) => ({ seq, amount, at, increment }))
    if (amount > 0n) this.#file?.saveIfStalled()
    this.#onUnflushed()
  }

  /** Resolves once every end queued so far is stored. If it rejects, the commits among them are in the spool. */
  async flush(): Promise<void> {
    try {
      if (!this.queue.isEmpty) await this.#batcher.add({})
    } catch (error) {
      this.#file?.save()
      throw error
    }
  }

  /** A tenant's unflushed ends, in one period or in all. */
  unflushed(feature: string, tenantKey: string, periodStart?: number): QueuedEnd[] {
    return this.queue.sums.filter(
      ({ increment }) =>
        increment.tenantKey === tenantKey &&
        increment.feature === feature &&
        (periodStart === undefined || increment.periodStart === periodStart),
    )
  }

  /** Resolves when no batch is at the store. A reservation needs the flush's receipt until then. */
  idle(): Promise<void> {
    return this.#batcher.idle()
  }

  async #run(tasks: Task[]): Promise<Answer[]> {
    if (this.#spool.mayBeRecovered()) await this.#buffer.flush()
    // This ends, because only a batch of this lane can grant the holds that would add to the queue.
    while (this.queue.inDoubt || this.queue.sums.length > MAX_WRITE_SIZE) await this.#apply([], [])
    const wanted = tasks.map((task) => (task.isGivenUp ? undefined : task))
    const renewals = wanted.flatMap((task) => task?.renew ?? [])
    const requests = wanted.flatMap((task) => task?.reserve ?? [])
    const tracked = requests.map(({ feature, key }) => this.#buffer.unflushed(feature, key.tenantKey, key.periodStart))
    const reservations = requests.map((request, index) => toReservation(request, missingAmount(tracked[index] ?? [])))

    const { renewed, decisions, flushedSeq } = await this.#apply(renewals, reservations).catch((error) => {
      // The holds may have been granted to nobody. If the request is still on its way, their release's receipt voids it.
      for (const request of requests) this.end(request, 0n)
      throw error
    })
    this.#buffer.acknowledge(flushedSeq)

    const answers = decisions.map(({ granted, used, held }, index) => ({
      granted,
      used: toAmount(used) + missingAmount(tracked[index] ?? [], flushedSeq),
      held: toAmount(held),
      limit: (requests[index] as HoldRequest).limit,
    }))
    let [answered, renewal] = [0, 0]
    return wanted.map((task) => {
      if (!task?.reserve) return task?.renew && renewed[renewal++]
      const answer = answers[answered++]
      if (task.isGivenUp && answer?.granted) this.end(task.reserve, 0n)
      return answer
    })
  }

  async #apply(renewals: HoldKey[], reservations: Reservation[]): Promise<HoldBatchResult> {
    const { queue } = this
    if (queue.isEmpty && renewals.length + reservations.length === 0) {
      return { renewed: [], decisions: [], flushedSeq: 0 }
    }
    const { receipt, increments: ends } = queue.nextWrite()
    const { store, holdSeconds } = this.#context
    try {
      const flushWriter = this.#buffer.queue.writer
      const result = await store.applyHolds({ receipt, ends, renewals, reservations, holdSeconds, flushWriter })
      queue.acknowledge(receipt.seq)
      if (result.decisions.length === reservations.length) return result
      throw new MeterstoneError(
        'store_failed',
        'The store got this reservation twice, and did not answer it. Try again',
      )
    } catch (error) {
      queue.keepReceipt()
      throw error
    }
  }
}

function toReservation({ key, span, amount, limit }: HoldRequest, unflushed: Amount): Reservation {
  const { tenantKey, feature, periodStart, holdId } = key
  const room = limit === null ? null : toDecimal(limit - unflushed)
  return { tenantKey, feature, periodStart, holdId, periodEnd: span.end, quantity: toDecimal(amount), limit: room }
}
