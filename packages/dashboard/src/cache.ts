import { MeterstoneError } from '@meterstone/core'
import { within } from '@meterstone/core/internal'
import { failureOf } from './failure.js'
import type { Site } from './site.js'

/** How long a page waits for slow work before it is drawn with what there is. */
const PATIENCE_MS = 500
/** A result is kept this many times as long as it took, so cheap ones are live and dear ones leave the database idle. */
const KEPT_PER_COST = 30
const MAX_KEPT_MS = 5 * 60_000
/** Long enough for a page that waits on the work to learn why it failed. */
const MIN_FAILURE_KEPT_MS = 5000
const MAX_ENTRIES = 32
/** The host's pool is shared, and its own requests come first. */
const MAX_WORKING = 4

/** Slow work as it stands. While it is done again, or if that fails, the earlier result stays. */
export interface Cached<Value> {
  result: { value: Value; at: Date } | null
  working: boolean
  failure: string | null
}

/** Does slow work in the background, once for all who ask. A key always names the same work. */
export interface Cache {
  /** Starts `work` unless its result is fresh, and waits for it briefly. */
  get<Value>(key: string, work: () => Promise<Value>): Promise<Cached<Value>>
  /** Starts nothing. */
  peek<Value>(key: string): Cached<Value> | undefined
  /** Makes every result stale, those on their way too. */
  expire(): void
}

interface Entry extends Cached<unknown> {
  freshUntilMs: number
  generation: number
  /** Resolves when the work has ended, or has outlasted our patience. */
  waited?: Promise<unknown>
}

export function createCache(site: Site): Cache {
  const { clock } = site.outbox
  const entries = new Map<string, Entry>()
  let generation = 0

  async function run(entry: Entry, work: () => Promise<unknown>): Promise<void> {
    const [at, startedMs] = [clock.now(), clock.monotonicMs()]
    try {
      entry.result = { value: await work(), at }
    } catch (error) {
      entry.failure = failureOf(site, error).message
    }
    const endedMs = clock.monotonicMs()
    const keptMs = Math.min((endedMs - startedMs) * KEPT_PER_COST, MAX_KEPT_MS)
    entry.freshUntilMs = endedMs + Math.max(keptMs, entry.failure === null ? 0 : MIN_FAILURE_KEPT_MS)
    entry.working = false
  }

  function start(key: string, work: () => Promise<unknown>): Entry {
    const idle = [...entries].filter(([, { working }]) => !working)
    if (entries.size - idle.length >= MAX_WORKING) {
      throw new MeterstoneError(
        'dashboard_busy',
        `${MAX_WORKING} slow checks are running. Try again when one has ended.`,
      )
    }
    const result = entries.get(key)?.result ?? null
    const entry: Entry = { result, working: true, failure: null, freshUntilMs: 0, generation }
    entries.delete(key)
    if (entries.size >= MAX_ENTRIES && idle[0]) entries.delete(idle[0][0])
    entries.set(key, entry)
    entry.waited = within(PATIENCE_MS, () => run(entry, work))
    return entry
  }

  function usable(key: string): Entry | undefined {
    const entry = entries.get(key)
    const fresh = entry?.generation === generation && clock.monotonicMs() < entry.freshUntilMs
    return fresh || entry?.working ? entry : undefined
  }

  return {
    async get<Value>(key: string, work: () => Promise<Value>) {
      const entry = usable(key) ?? start(key, work)
      await entry.waited
      return { ...entry } as Cached<Value>
    },
    peek: <Value>(key: string) => entries.get(key) as Cached<Value> | undefined,
    expire() {
      generation++
    },
  }
}
