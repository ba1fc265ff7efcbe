import type { Clock } from '../clock/clock.js'
import type { PeriodSource } from '../period/period.js'
import type { Listeners } from '../reporter.js'
import type { Store } from '../store/store.js'
import type { FeatureOptions } from './features/options.js'

/** A tenant that is its own key. */
export type PlainTenant = string | number | bigint

/** What a meter tells `onEvent`. */
export type MeterEvent =
  | { type: 'flush' | 'flush_failed'; counters: number; durationMs: number }
  | { type: 'recovered'; counters: number }
  | { type: 'refusal'; tenantKey: string; feature: string; quantity: number; used: number; limit: number | null }

/** The options of `createMeter`. */
export type MeterOptions<Tenant, Feature extends string> = Settings<Tenant, Record<Feature, FeatureOptions<Tenant>>> &
  KeyNeeded<Tenant>

/** Makes `tenantKey` required of a tenant that is known not to be its own key. */
export type KeyNeeded<Tenant> = [Tenant] extends [PlainTenant]
  ? unknown
  : unknown extends Tenant
    ? object
    : { tenantKey: object }

export interface Settings<Tenant, Features = Record<string, FeatureOptions<Tenant>>> extends Listeners<MeterEvent> {
  store: Store
  features: Features
  /** Not needed for tenants that are strings or integers. */
  tenantKey?: (tenant: Tenant) => PlainTenant
  /** `calendarMonth()` by default. */
  periodSource?: PeriodSource<NoInfer<Tenant>>
  /** `systemClock({ store })` by default. */
  clock?: Clock
  /** How long tracked usage waits in memory. 1,000 by default. */
  flushIntervalMs?: number
  /** With this many counters unflushed, `track` throws rather than open another. 1,000,000 by default. */
  maxBufferedCounters?: number
  /**
   * Where unflushed usage is kept on disk, for another meter to store if this process dies. By default that is
   * `METERSTONE_SPOOL_DIR`, or else a private folder in the system's temporary one. `false` turns it off.
   */
  spool?: { dir?: string | undefined } | false
  /** How long an abandoned hold lasts. 300 by default, and at least 60. */
  holdSeconds?: number
  /** Flush when the process ends by itself, and on SIGTERM and SIGINT. True by default. */
  flushOnExit?: boolean
  /** How long the flush at exit may take. 5,000 by default. */
  exitDeadlineMs?: number
  /**
   * A serverless platform's way to finish work after the reply, where the meter cannot find it. The meter flushes
   * promptly under it. `false` says that you await `flush()` before each reply.
   */
  waitUntil?: ((flushed: Promise<void>) => unknown) | false
}
