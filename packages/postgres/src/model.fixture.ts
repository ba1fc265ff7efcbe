export const LIMIT = 100
export const HOLD_MS = 300_000

const month = (at: Date) => at.toISOString().slice(0, 7)
const day = (at: Date) => at.toISOString().slice(0, 10)
const sum = (entries: { quantity: number }[]) => entries.reduce((total, { quantity }) => total + quantity, 0)

/** One tenant's use of one feature, kept in plain lists and added up on every question. */
export class Model {
  #counted: { at: Date; quantity: number }[] = []
  #events = new Map<string, { at: Date; quantity: number; of?: string }>()
  #holds: { at: Date; quantity: number; expiresAt: number; ended: boolean }[] = []

  track(at: Date, quantity: number) {
    this.#counted.push({ at, quantity })
  }

  record(now: Date, quantity: number, id: string, occurredAt?: Date) {
    const event = this.#events.get(id)
    if (!event) return this.#add(id, { at: occurredAt ?? now, quantity })
    const sameTime = !occurredAt || occurredAt.getTime() === event.at.getTime()
    return event.quantity === quantity && !event.of && sameTime ? `duplicate ${month(event.at)}` : 'event_conflict'
  }

  correct(quantity: number, id: string, of: string) {
    const [event, original] = [this.#events.get(id), this.#events.get(of)]
    if (event)
      return event.quantity === -quantity && event.of === of ? `duplicate ${month(event.at)}` : 'event_conflict'
    if (!original || original.of) return 'invalid_usage'
    const left = original.quantity + sum([...this.#events.values()].filter((other) => other.of === of))
    return quantity > left ? 'invalid_usage' : this.#add(id, { at: original.at, quantity: -quantity, of })
  }

  reserve(now: Date, quantity: number) {
    const { used, held } = this.usage(now, now)
    if (used + held + quantity > LIMIT) return false
    this.#holds.push({ at: now, quantity, expiresAt: now.getTime() + HOLD_MS, ended: false })
    return true
  }

  /** Holds are numbered in the order they were granted. A release is a commit of nothing. */
  commit(index: number, quantity: number) {
    const hold = this.#holds.at(index)
    if (!hold || hold.ended) return
    hold.ended = true
    this.track(hold.at, quantity)
  }

  renew(now: Date, index: number) {
    const hold = this.#holds.at(index)
    if (!hold || hold.ended || hold.expiresAt <= now.getTime()) return false
    hold.expiresAt = now.getTime() + HOLD_MS
    return true
  }

  usage(now: Date, at: Date) {
    const inPeriod = (entry: { at: Date }) => month(entry.at) === month(at)
    const live = this.#holds.filter((hold) => !hold.ended && hold.expiresAt > now.getTime())
    return { used: sum(this.#counted.filter(inPeriod)), held: sum(live.filter(inPeriod)) }
  }

  usedOn(date: string) {
    return sum(this.#counted.filter(({ at }) => day(at) === date))
  }

  #add(id: string, event: { at: Date; quantity: number; of?: string }) {
    this.#events.set(id, event)
    this.track(event.at, event.quantity)
    return `recorded ${month(event.at)}`
  }
}
