import type { Span } from '../period/period.js'
import type { Decimal } from '../quantity/decimal.js'

// Instants here are milliseconds since 1970, and all input has been validated by the meter.

/** What identifies a counter. */
export interface CounterKey {
  tenantKey: string
  feature: string
  periodStart: number
}

/** Usage to add to one counter, on the UTC day of `at`. */
export interface Increment extends CounterKey {
  periodEnd: number
  /** The instant of the newest usage in it. */
  at: number
  quantity: Decimal
}

/**
 * Names one write so that it can be repeated. A writer gives its writes rising numbers, and repeats one that carries usage
 * until it is known to be stored. A store keeps each writer's highest number, and ignores a write that does not exceed it.
 */
export interface Receipt {
  writer: string
  seq: number
}

/** An event to store and count. */
export interface NewEvent extends Increment {
  id: string
  periodSource: string
  /** JSON text. */
  properties: string | null
}

/** A correction to store: `quantity` is what it takes back from the event `of`, and is not negative. */
export interface NewCorrection {
  tenantKey: string
  feature: string
  id: string
  of: string
  quantity: Decimal
}

/** An event as it was stored. A correction has a negative quantity, and its original's time and period. */
export interface StoredEvent {
  quantity: Decimal
  at: number
  period: Span
  corrects: string | null
}

/**
 * `exists`: the identity is taken, by `event`, and nothing changed.
 * `busy`: an open transaction has the identity, and nothing changed. The meter asks again.
 */
export type RecordResult = { status: 'recorded' } | { status: 'exists'; event: StoredEvent } | { status: 'busy' }

/** `unknown`: there is no event `of`, or it is itself a correction. `exceeds`: that event has only `left` to give. */
export type CorrectResult =
  | { status: 'recorded'; period: Span }
  | Exclude<RecordResult, { status: 'recorded' }>
  | { status: 'unknown' }
  | { status: 'exceeds'; left: Decimal }

/** What identifies a hold. */
export interface HoldKey extends CounterKey {
  holdId: string
}

/** A request for a hold, to be granted if used + held + quantity <= limit. A hold of zero is granted but not kept. */
export interface Reservation extends HoldKey {
  periodEnd: number
  quantity: Decimal
  /** The limit less the caller's unflushed usage, so it may be negative. Null allows everything. */
  limit: Decimal | null
}

/** The end of a hold: it is removed if it is still there, and `quantity` is counted either way. */
export interface HoldEnd extends HoldKey, Increment {}

/** One round trip of hold work, applied whole and in this order: ends, renewals, reservations. */
export interface HoldBatch {
  /** A batch that is a repeat, or was overtaken by a later one, changes nothing, and is answered with empty lists. */
  receipt: Receipt
  ends: readonly HoldEnd[]
  /** Each hold that is still live is given `holdSeconds` from now. */
  renewals: readonly HoldKey[]
  /** Decided one by one, in order. */
  reservations: readonly Reservation[]
  holdSeconds: number
  /** The writer whose highest number the result reports. */
  flushWriter: string
}

/** The answers to a `HoldBatch`, in the order of its lists. */
export interface HoldBatchResult {
  renewed: boolean[]
  /** `used` and `held` are what the decision saw, without the new hold. */
  decisions: { granted: boolean; used: Decimal; held: Decimal }[]
  /** The highest number of `flushWriter` that `used` includes, or 0. */
  flushedSeq: number
}

/** A question about one counter. */
export interface CounterQuery extends CounterKey {
  /** The writers whose highest numbers the answer reports. */
  writers: readonly string[]
  /** Holds to leave out of `held`, because their ends are on the way. */
  exceptHolds: readonly string[]
}

/** A question about the UTC days from `from` up to but not including `to`, both `YYYY-MM-DD`. */
export interface HistoryQuery {
  tenantKey: string
  feature: string
  from: string
  to: string
  writers: readonly string[]
}

/** Each asked writer's highest number, or 0, from the same snapshot as the totals beside it. */
export interface Snapshot {
  seqs: number[]
}

/**
 * A copy of a sum that a writer had not flushed. `seq` is its number among that writer's sums: the usage in a write has
 * the numbers that end at its receipt's, in order. A sum grows until it is sent, so copies may differ in `quantity`.
 */
export interface SumCopy extends Increment {
  seq: number
  /** For a commit: the hold that it ends. */
  holdId?: string
}

/** Copies of one writer's sums, each with a different `seq`. */
export interface RecoveryBatch {
  /** The `id` that `identify` gave. If it is no longer the store's, the call rejects. */
  database: string
  writer: string
  sums: readonly SumCopy[]
  /** Count even a sum so old that its writer's receipt may have been dropped. */
  anyAge: boolean
}

/** What a durable store needs so that usage can be spooled. The writer of a copy may be alive, and may still send it. */
export interface Recovery {
  /** Where the database is, known without I/O and without secrets. */
  readonly address: string | undefined
  /** An id that no other database has, nor this one if it is made again, and how long ago it was made. */
  identify(): Promise<{ id: string; ageMs: number }>
  /**
   * Counts what each copy has beyond all earlier ones, unless the receipt covers it, and ends its hold. The store
   * remembers that, and takes it off if the writer later sends the sum. Resolves to what each added, or null if too old.
   */
  recover(batch: RecoveryBatch): Promise<(Decimal | null)[]>
}

/**
 * Where a meter keeps its counters. Each call is atomic, and durable when it resolves. `checkStore`, in
 * `@meterstone/conformance`, holds an implementation to these rules.
 */
export interface Store {
  /** Adds the increments, unless the receipt shows that they were added before. */
  flush(receipt: Receipt, increments: readonly Increment[]): Promise<void>
  /**
   * Stores and counts each event whose identity is new. Of repeats within `events`, the first is the new one. Once
   * `isStale` is true, a caller has been told that its event failed, so a store that has yet to send them should reject.
   */
  record(events: readonly NewEvent[], tx?: unknown, isStale?: () => boolean): Promise<RecordResult[]>
  correct(correction: NewCorrection, tx?: unknown): Promise<CorrectResult>
  applyHolds(batch: HoldBatch): Promise<HoldBatchResult>
  /** `held` is the sum of the live holds. An unknown counter is all zeros. */
  readCounter(query: CounterQuery): Promise<Snapshot & { used: Decimal; held: Decimal }>
  /** Usage by `YYYY-MM-DD`, over all periods. Days without usage may be left out. */
  readHistory(query: HistoryQuery): Promise<Snapshot & { days: Map<string, Decimal> }>
  /** Drops what is kept for writers that will never write, or repeat a write, again. */
  forget(writers: readonly string[]): Promise<void>
  /** Hears the names of a meter's features as that meter is made. It must do no I/O then. */
  declareFeatures?(names: readonly string[]): void
  /** The time for all processes, where the store has one. */
  dbNow?(): Promise<Date>
  /** Without it, a meter keeps no spool. */
  readonly recovery?: Recovery
}
