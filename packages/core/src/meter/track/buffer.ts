import { MeterstoneError } from '../../errors.js'
import type { Span } from '../../period/period.js'
import type { MeterContext } from '../context.js'
import type { Feature } from '../features.js'
import { checkKey } from '../input/key.js'
import { type NotedSum, WriteQueue } from '../write-queue.js'
import { Cell, QUARTER_MS } from './cell.js'
import { bufferFlusher } from './flush.js'

/** Tracked usage on its way to the store: the queue of cells, and the way to find one by its counter. */
export class UsageBuffer {
  readonly queue: WriteQueue<Cell> = new WriteQueue()
  /** Resolves once all that was here when it was called is stored. */
  readonly flush: () => Promise<void>

  readonly #cells: Map<string, Cell>[]
  readonly #maxCells: number
  /** Without the cells that were replaced, of which there is at most a write's worth. */
  #size = 0

  constructor(context: MeterContext, featureCount: number) {
    this.flush = bufferFlusher(context, this.queue, (seq) => this.acknowledge(seq))
    this.#cells = Array.from({ length: featureCount }, () => new Map())
    this.#maxCells = context.maxBufferedCounters
  }

  /** The cell to add to, which has not been sent. */
  cellFor(feature: Feature, tenantKey: string, span: Span, ms: number): Cell {
    let cell = this.#cellsOf(feature).get(tenantKey)
    while (cell !== undefined && !cell.covers(span, ms)) cell = cell.sibling
    if (cell !== undefined && cell.seq > this.queue.sentSeq) return cell
    return this.#open(feature, tenantKey, span, Math.floor(ms / QUARTER_MS), cell)
  }

  /** Lets go of the flush in flight, if the store's highest number shows that it has it. */
  acknowledge(storedSeq: number): void {
    for (const cell of this.queue.acknowledge(storedSeq)) this.#remove(cell)
  }

  /** A tenant's unflushed usage, in one period or in all. */
  unflushed(feature: Feature, tenantKey: string, periodStart?: number): NotedSum[] {
    const sums: NotedSum[] = []
    for (let cell = this.#cellsOf(feature).get(tenantKey); cell; cell = cell.sibling) {
      if (periodStart !== undefined && cell.periodStart !== periodStart) continue
      sums.push({ seq: cell.seq, amount: cell.amount, at: cell.at })
    }
    return sums
  }

  #cellsOf(feature: Feature): Map<string, Cell> {
    return this.#cells[feature.index] as Map<string, Cell>
  }

  #open(feature: Feature, tenantKey: string, span: Span, quarter: number, sent: Cell | undefined): Cell {
    if (sent) sent.isReplaced = true
    else {
      checkKey('tenant', tenantKey)
      if (this.#size >= this.#maxCells) throw bufferFullError(this.#maxCells)
      this.#size++
    }
    const cell = this.queue.add((seq) => new Cell(seq, feature, tenantKey, span, quarter))
    const cells = this.#cellsOf(feature)
    cell.sibling = cells.get(tenantKey)
    cells.set(tenantKey, cell)
    return cell
  }

  /** Cells are stored in the order in which they were opened, so this one is the last of its siblings. */
  #remove(cell: Cell): void {
    if (!cell.isReplaced) this.#size--
    const cells = this.#cellsOf(cell.feature)
    let newer = cells.get(cell.tenantKey) as Cell
    if (newer === cell) return void cells.delete(cell.tenantKey)
    while (newer.sibling !== cell) newer = newer.sibling as Cell
    newer.sibling = undefined
  }
}

function bufferFullError(maxCells: number): MeterstoneError {
  return new MeterstoneError(
    'buffer_full',
    `maxBufferedCounters (${maxCells}) counters are waiting to be flushed, so this usage was not counted. Check that the store is reachable`,
  )
}
