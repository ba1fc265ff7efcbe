import { dayNumber } from '../../clock/day.js'
import { MeterstoneError } from '../../errors.js'
import type { Span } from '../../period/period.js'
import type { Increment } from '../../store/store.js'
import type { Feature } from '../features.js'
import { checkKey } from '../input/key.js'
import { type Unstored, Writer } from '../writer.js'
import { Cell } from './cell.js'

/** Few enough counters that writing them out holds the event loop, and their rows' locks, for a few milliseconds. */
export const MAX_FLUSH_SIZE = 1000

/** Tracked usage on its way to the store. Changed cells queue up, and leave in numbered flushes, one at a time. */
export class UsageBuffer {
  readonly writer: Writer = new Writer()
  /** How many cells have ever joined the queue, and how many of those are now stored. */
  queuedTotal = 0
  storedTotal = 0

  readonly #cells: Map<string, Cell>[]
  readonly #maxCells: number
  #size = 0
  #first: Cell | undefined
  #last: Cell | undefined
  #flush: { seq: number; cells: Cell[]; increments: Increment[] } | undefined

  constructor(featureCount: number, maxCells: number) {
    this.#cells = Array.from({ length: featureCount }, () => new Map())
    this.#maxCells = maxCells
  }

  get isEmpty(): boolean {
    return this.storedTotal === this.queuedTotal
  }

  /** The cell to add to, queued for the next flush. */
  cellFor(feature: Feature, tenantKey: string, span: Span, ms: number): Cell {
    const day = dayNumber(ms)
    let cell = this.#cellsOf(feature).get(tenantKey)
    while (cell !== undefined && (cell.day !== day || cell.periodStart !== span.start)) cell = cell.sibling
    cell ??= this.#insert(new Cell(feature, checkKey('tenant', tenantKey), span, day))
    if (!cell.queued) this.#enqueue(cell)
    return cell
  }

  /** The increments of the flush that `writer.receipt` names. They stay the same until `acknowledge`. */
  nextFlush(): Increment[] {
    if (this.#flush) return this.#flush.increments
    const ticket = { seq: this.writer.advance() }
    const cells: Cell[] = []
    while (this.#first && cells.length < MAX_FLUSH_SIZE) cells.push(this.#dequeue(this.#first))
    this.#flush = { ...ticket, cells, increments: cells.map((cell) => cell.send(ticket)) }
    return this.#flush.increments
  }

  /** Lets go of the flush in flight, if the store's highest number shows that it has it. */
  acknowledge(storedSeq: number): void {
    if (!this.#flush || this.#flush.seq > storedSeq) return
    for (const cell of this.#flush.cells) {
      cell.stored()
      if (!cell.queued) this.#remove(cell)
    }
    this.storedTotal += this.#flush.cells.length
    this.#flush = undefined
  }

  /** A tenant's unflushed usage, in one period or in all. */
  unstored(feature: Feature, tenantKey: string, periodStart?: number): Unstored[] {
    const usage: Unstored[] = []
    for (let cell = this.#cellsOf(feature).get(tenantKey); cell; cell = cell.sibling) {
      if (periodStart === undefined || cell.periodStart === periodStart) usage.push(...cell.unstored())
    }
    return usage
  }

  /** Everything unflushed. What was `sent` may have reached the store. */
  backlog(): { sent: Increment[]; waiting: Increment[] } {
    const waiting: Increment[] = []
    for (let cell = this.#first; cell; cell = cell.behind) waiting.push(cell.increment)
    return { sent: this.#flush?.increments ?? [], waiting }
  }

  #cellsOf(feature: Feature): Map<string, Cell> {
    return this.#cells[feature.index] as Map<string, Cell>
  }

  #insert(cell: Cell): Cell {
    if (this.#size >= this.#maxCells) {
      throw new MeterstoneError(
        'buffer_full',
        `maxBufferedCounters (${this.#maxCells}) counters are waiting to be flushed, so this usage was not counted. Check that the store is reachable`,
      )
    }
    const cells = this.#cellsOf(cell.feature)
    cell.sibling = cells.get(cell.tenantKey)
    cells.set(cell.tenantKey, cell)
    this.#size++
    return cell
  }

  #remove(cell: Cell): void {
    const cells = this.#cellsOf(cell.feature)
    let before = cells.get(cell.tenantKey) as Cell
    this.#size--
    if (before !== cell) {
      while (before.sibling !== cell) before = before.sibling as Cell
      before.sibling = cell.sibling
    } else if (cell.sibling) cells.set(cell.tenantKey, cell.sibling)
    else cells.delete(cell.tenantKey)
  }

  #enqueue(cell: Cell): void {
    cell.queued = true
    if (this.#last) this.#last.behind = cell
    else this.#first = cell
    this.#last = cell
    this.queuedTotal++
  }

  #dequeue(cell: Cell): Cell {
    this.#first = cell.behind
    if (!cell.behind) this.#last = undefined
    cell.behind = undefined
    cell.queued = false
    return cell
  }
}
