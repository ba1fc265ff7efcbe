import type { Span } from '@meterstone/core'
import type { Zone } from './zone.js'

/** A source with one cycle needs no more, and may be made for a single call. */
const FIRST_SLOTS = 4
/** About 8 MB when full. */
const MAX_SLOTS = 2 ** 16
/** The table grows while more than one slot in this many is taken, so that few cycles have to share one. */
const SPARSENESS = 32
/** A slot changes hands at one miss in this many. Cycles that took turns with it would all miss, every time. */
const MISSES_PER_EVICTION = 16
/** 2^32 divided by the golden ratio, which spreads evenly spaced keys best. */
const SPREAD = 0x9e3779b1

/** A span, with the cycle it belongs to. */
interface CycleSpan extends Span {
  readonly anchor: number
  readonly zone: Zone
}

/**
 * The last span of each cycle. It is keyed by anchor and zone, not by tenant, so no change to a tenant can make it
 * stale. A `Map` would have to allocate a key for that pair; here the pair picks one slot of a table.
 */
export class SpanCache {
  #slots = emptySlots(FIRST_SLOTS)
  #taken = 0
  #clashes = 0

  get(anchor: number, zone: Zone, ms: number): Span | undefined {
    const span = this.#slots[this.#slotOf(anchor, zone)]
    return span !== undefined && isOfCycle(span, anchor, zone) && span.start <= ms && ms < span.end ? span : undefined
  }

  add(span: CycleSpan): Span {
    if (this.#taken * SPARSENESS > this.#slots.length && this.#slots.length < MAX_SLOTS) {
      this.#slots = emptySlots(this.#slots.length * 4)
      this.#taken = 0
    }
    const slot = this.#slotOf(span.anchor, span.zone)
    const holder = this.#slots[slot]
    if (holder === undefined) this.#taken++
    else if (!isOfCycle(holder, span.anchor, span.zone) && ++this.#clashes % MISSES_PER_EVICTION !== 0) return span
    this.#slots[slot] = span
    return span
  }

  #slotOf(anchor: number, zone: Zone): number {
    return Math.imul(anchor ^ Math.imul(zone.id, SPREAD), SPREAD) >>> (Math.clz32(this.#slots.length) + 1)
  }
}

function isOfCycle(span: CycleSpan, anchor: number, zone: Zone): boolean {
  return span.anchor === anchor && span.zone === zone
}

function emptySlots(count: number): (CycleSpan | undefined)[] {
  return new Array(count).fill(undefined)
}
