import { formatDay } from '../clock/day.js'
import { type Amount, toAmount } from '../quantity/decimal.js'
import type { CounterKey, HoldKey, Increment } from './store.js'

interface Counter {
  used: Amount
  /** The sum of `holds`, lapsed ones included. */
  held: Amount
  holds: Map<string, { amount: Amount; expiresAt: number }>
  /** No hold lapses before this. */
  nextLapse: number
}

/** The counters, days and holds of the memory store. */
export class MemoryCounters {
  readonly #counters = new Map<string, Counter>()
  readonly #days = new Map<string, Map<string, Amount>>()

  add(increment: Increment): void {
    const amount = toAmount(increment.quantity)
    const days = this.days(increment.tenantKey, increment.feature)
    const day = formatDay(increment.at)
    days.set(day, (days.get(day) ?? 0n) + amount)
    this.#counter(increment).used += amount
  }

  days(tenantKey: string, feature: string): Map<string, Amount> {
    return entry(this.#days, `${tenantKey}\0${feature}`, () => new Map())
  }

  totals(key: CounterKey, now: number, exceptHolds: readonly string[] = []): { used: Amount; held: Amount } {
    const counter = this.#counter(key)
    if (counter.nextLapse <= now) {
      counter.nextLapse = Number.POSITIVE_INFINITY
      for (const [holdId, { expiresAt }] of counter.holds) {
        if (expiresAt <= now) this.release({ ...key, holdId })
        else counter.nextLapse = Math.min(counter.nextLapse, expiresAt)
      }
    }
    const held = exceptHolds.reduce((sum, holdId) => sum - (counter.holds.get(holdId)?.amount ?? 0n), counter.held)
    return { used: counter.used, held }
  }

  hold(key: HoldKey, amount: Amount, expiresAt: number): void {
    const counter = this.#counter(key)
    counter.holds.set(key.holdId, { amount, expiresAt })
    counter.held += amount
    counter.nextLapse = Math.min(counter.nextLapse, expiresAt)
  }

  renew(key: HoldKey, now: number, expiresAt: number): boolean {
    const hold = this.#counter(key).holds.get(key.holdId)
    if (!hold || hold.expiresAt <= now) return false
    hold.expiresAt = Math.max(hold.expiresAt, expiresAt)
    return true
  }

  release(key: HoldKey): void {
    const counter = this.#counter(key)
    counter.held -= counter.holds.get(key.holdId)?.amount ?? 0n
    counter.holds.delete(key.holdId)
  }

  #counter({ tenantKey, feature, periodStart }: CounterKey): Counter {
    const empty = (): Counter => ({ used: 0n, held: 0n, holds: new Map(), nextLapse: Number.POSITIVE_INFINITY })
    return entry(this.#counters, `${tenantKey}\0${feature}\0${periodStart}`, empty)
  }
}

function entry<Value>(map: Map<string, Value>, key: string, create: () => Value): Value {
  const value = map.get(key) ?? create()
  map.set(key, value)
  return value
}
