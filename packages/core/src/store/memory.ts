import { wallMs } from '../clock/clock.js'
import { ConfigError } from '../errors.js'
import { type Amount, toAmount, toDecimal } from '../quantity/decimal.js'
import { MemoryCounters } from './memory-counters.js'
import type { NewEvent, Receipt, RecordResult, Store, StoredEvent } from './store.js'

/**
 * A store in this process's memory, for tests and trials. It keeps nothing across a restart, and no outbox can read it.
 *
 * @example
 * const meter = createMeter({ store: memoryStore(), features: { api_calls: {} } })
 */
export function memoryStore(): Store {
  const counters = new MemoryCounters()
  const events = new Map<string, { event: StoredEvent; left: Amount }>()
  const receipts = new Map<string, number>()

  const seqOf = (writer: string): number => receipts.get(writer) ?? 0
  const identity = (tenantKey: string, feature: string, id: string): string => `${tenantKey}\0${feature}\0${id}`

  function isNew({ writer, seq }: Receipt): boolean {
    if (seq <= seqOf(writer)) return false
    receipts.set(writer, seq)
    return true
  }

  function insert(event: Omit<NewEvent, 'properties'>, corrects: string | null): RecordResult {
    const { tenantKey, feature, id, quantity, at } = event
    const existing = events.get(identity(tenantKey, feature, id))
    if (existing) return { status: 'exists', event: existing.event }
    const period = { start: event.periodStart, end: event.periodEnd, source: event.periodSource }
    events.set(identity(tenantKey, feature, id), {
      event: { quantity, at, period, corrects },
      left: toAmount(quantity),
    })
    counters.add(event)
    return { status: 'recorded' }
  }

  return {
    async flush(receipt, increments) {
      if (isNew(receipt)) for (const increment of increments) counters.add(increment)
    },

    async record(newEvents, tx) {
      refuseTransaction(tx)
      return newEvents.map((event) => insert(event, null))
    },

    async correct({ tenantKey, feature, id, of, quantity }, tx) {
      refuseTransaction(tx)
      const existing = events.get(identity(tenantKey, feature, id))
      if (existing) return { status: 'exists', event: existing.event }
      const original = events.get(identity(tenantKey, feature, of))
      if (!original || original.event.corrects !== null) return { status: 'unknown' }
      const amount = toAmount(quantity)
      if (amount > original.left) return { status: 'exceeds', left: toDecimal(original.left) }
      original.left -= amount
      const { at, period } = original.event
      const place = { at, periodStart: period.start, periodEnd: period.end, periodSource: period.source }
      insert({ tenantKey, feature, id, quantity: toDecimal(-amount), ...place }, of)
      return { status: 'recorded', period }
    },

    async applyHolds({ receipt, ends, renewals, reservations, holdSeconds, flushWriter }) {
      const now = wallMs()
      const expiresAt = now + holdSeconds * 1000
      if (!isNew(receipt)) return { renewed: [], decisions: [], flushedSeq: seqOf(flushWriter) }
      for (const end of ends) {
        counters.release(end)
        counters.add(end)
      }
      return {
        renewed: renewals.map((hold) => counters.renew(hold, now, expiresAt)),
        decisions: reservations.map((reservation) => {
          const { used, held } = counters.totals(reservation, now)
          const amount = toAmount(reservation.quantity)
          const granted = reservation.limit === null || used + held + amount <= toAmount(reservation.limit)
          if (granted && amount > 0n) counters.hold(reservation, amount, expiresAt)
          return { granted, used: toDecimal(used), held: toDecimal(held) }
        }),
        flushedSeq: seqOf(flushWriter),
      }
    },

    async readCounter(query) {
      const { used, held } = counters.totals(query, wallMs(), query.exceptHolds)
      return { used: toDecimal(used), held: toDecimal(held), seqs: query.writers.map(seqOf) }
    },

    async readHistory({ tenantKey, feature, from, to, writers }) {
      const days = [...counters.days(tenantKey, feature)].filter(([day]) => from <= day && day < to)
      return { days: new Map(days.map(([day, amount]) => [day, toDecimal(amount)])), seqs: writers.map(seqOf) }
    },

    async forget(writers) {
      for (const writer of writers) receipts.delete(writer)
    },
  }
}

function refuseTransaction(tx: unknown): void {
  if (tx !== undefined) throw new ConfigError('tx', 'needs postgresStore(db): memoryStore() cannot roll back')
}
