export const HOLD_MS = 300_000

const formats = new Map<string, Intl.DateTimeFormat>()
export function dayIn(timeZone: string, at: Date) {
  if (!formats.has(timeZone)) formats.set(timeZone, new Intl.DateTimeFormat('sv-SE', { timeZone }))
  return formats.get(timeZone).format(at)
}

const day = (at: Date) => at.toISOString().slice(0, 10)
const month = (at: Date) => at.toISOString().slice(0, 7)
const sum = (entries: Entry[]) => entries.reduce((total, { quantity }) => total + quantity, 0)

/** A write. One of a unique feature has a `value`. Only usage without an event, and its corrections, are `tracked`. */
export interface Entry {
  feature: string
  at: Date
  quantity?: number
  value?: string
  member?: string | null
  model?: string | null
  tracked?: boolean
  of?: string
}

/** The limits of `tokens`, in the order in which they refuse, and which usage each counts together. */
export const LIMITS = {
  default: { limit: 200, key: ({ at }: Entry) => month(at) },
  each: { limit: 90, key: ({ at, member }: Entry) => `${month(at)} ${member}` },
  daily: { limit: 70, key: ({ at }: Entry) => day(at) },
}

const AGGREGATE = {
  tokens: sum,
  users: sum,
  seats: (entries: Entry[]) => Math.max(0, ...entries.map(({ quantity }) => quantity)),
  stored: (entries: Entry[]) => entries.toSorted((a, b) => +b.at - +a.at || b.quantity - a.quantity)[0]?.quantity ?? 0,
}

/** One tenant's writes, kept in plain lists and added up on every question. */
export class CountingModel {
  #entries: Entry[] = []
  #events = new Map<string, Entry>()
  #holds: (Entry & { ended?: true })[] = []

  track(entry: Entry) {
    this.#entries.push({ ...entry, tracked: true })
  }

  /** `commits` is false for a transaction that is rolled back. */
  record(id: string, entry: Entry, statesTime: boolean, commits: boolean) {
    const known = this.#events.get(`${entry.feature} ${id}`)
    if (!known) return this.#add(id, entry, commits)
    const fields = ['quantity', 'value', 'member', 'model', 'of', 'tracked']
    const isSame = fields.every((field) => known[field] === entry[field]) && (!statesTime || +known.at === +entry.at)
    return isSame ? 'duplicate' : 'event_conflict'
  }

  correctEvent(id: string, of: string, quantity: number, commits: boolean) {
    const [known, original] = [id, of].map((each) => this.#events.get(`tokens ${each}`))
    if (known) return known.of === of && known.quantity === -quantity ? 'duplicate' : 'event_conflict'
    if (!original || original.quantity < 0) return 'invalid_usage'
    const left = original.quantity + sum(this.#entries.filter((entry) => entry.of === of))
    return quantity > left ? 'invalid_usage' : this.#add(id, { ...original, quantity: -quantity, of }, commits)
  }

  correctByTime(id: string, taken: Entry, commits: boolean) {
    const tracked = this.#of('tokens').filter(
      (entry) => entry.tracked && entry.member === taken.member && entry.model === taken.model,
    )
    const fits = Object.values(LIMITS).every(
      ({ key }) => sum(tracked.filter((entry) => key(entry) === key(taken))) >= taken.quantity,
    )
    if (!fits && !this.#events.has(`tokens ${id}`)) return 'invalid_usage'
    return this.record(id, { ...taken, quantity: -taken.quantity, tracked: true }, true, commits)
  }

  /** The name of the limit that refuses it, if any does. */
  refusing(wanted: Entry) {
    const { limits } = this.usage(wanted.at, wanted)
    return Object.keys(LIMITS).find(
      (name) => limits[name].used + limits[name].held + wanted.quantity > LIMITS[name].limit,
    )
  }

  reserve(wanted: Entry) {
    const refusing = this.refusing(wanted)
    if (!refusing) this.#holds.push({ ...wanted })
    return refusing
  }

  /** Holds are numbered in the order they were granted. Each part is laid over its hold. */
  commit(index: number, parts: Partial<Entry>[]) {
    const hold = this.#holds.at(index)
    if (!hold || hold.ended) return
    for (const part of parts) this.track({ ...hold, ...part })
    hold.ended = true
  }

  usage(now: Date, asked: Entry) {
    const live = this.#holds.filter(
      (hold) => !hold.ended && +hold.at + HOLD_MS > +now && hold.feature === asked.feature,
    )
    const tally = ({ key }) => {
      const isIn = (entry: Entry) => key(entry) === key(asked)
      return { used: AGGREGATE[asked.feature](this.#of(asked.feature).filter(isIn)), held: sum(live.filter(isIn)) }
    }
    const limits = Object.entries(asked.feature === 'tokens' ? LIMITS : {}).map(([name, limit]) => [name, tally(limit)])
    return { ...tally(LIMITS.default), limits: Object.fromEntries(limits) }
  }

  /** The groups that are not zero. An entry for which `groupOf` gives nothing is left out. */
  groups(feature: string, groupOf: (entry: Entry) => string | false) {
    const entries = this.#of(feature)
    const names = [...new Set(entries.map(groupOf))].filter(Boolean)
    const groups = names.map((name) => [name, AGGREGATE[feature](entries.filter((entry) => groupOf(entry) === name))])
    return Object.fromEntries(groups.filter(([, used]) => used !== 0))
  }

  /** Of a unique feature, only the first use of each value in a month. */
  #of(feature: string) {
    const entries = this.#entries.filter((entry) => entry.feature === feature).sort((a, b) => +a.at - +b.at)
    if (feature !== 'users') return entries
    const first = (entry: Entry) =>
      entries.find(({ at, value }) => value === entry.value && month(at) === month(entry.at))
    return entries.filter((entry) => first(entry) === entry).map((entry) => ({ ...entry, quantity: 1 }))
  }

  #add(id: string, entry: Entry, commits: boolean) {
    if (commits) {
      this.#events.set(`${entry.feature} ${id}`, entry)
      this.#entries.push(entry)
    }
    return 'recorded'
  }
}
