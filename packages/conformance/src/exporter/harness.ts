import { ConfigError } from '@meterstone/core'
import { checkOptionalFunction, MAX_TIMER_MS, numberOption, show, showKind } from '@meterstone/core/internal'
import type { Draft, Exporter, Item } from '@meterstone/exporter-kit'
import type { Scenario } from './scenario.js'

/** Ample for a provider on loopback, and an adapter that hangs in all nine areas is known in half a minute. */
const DEFAULT_TIMEOUT_MS = 2000
const DEFAULT_HARNESS_TIMEOUT_MS = 5000
/** Leaves room under the timers' limit for what the suite adds to a timeout. */
const MAX_TIMEOUT_MS = Math.floor(MAX_TIMER_MS / 2)

type Awaitable<T> = T | Promise<T>

/** A request as it crossed the wire. */
export interface SentRequest {
  /** The idempotency key that it carried for the item. */
  key: string
  /** The whole request's body, even if other items shared it. */
  body: string
}

/** An adapter, and the handles on the provider behind it. */
export interface ExporterSetup {
  exporter: Exporter
  /** Makes the provider act out a scenario at the item's next delivery, or returns `'unsupported'`. */
  script?: ((item: Item, scenario: Scenario) => unknown) | 'unsupported'
  /** Every request that has carried the item, in order. */
  sent?: ((item: Item) => Awaitable<readonly SentRequest[] | 'unsupported'>) | 'unsupported'
  teardown?(): unknown
}

/** What the suite needs in order to try an adapter. */
export interface ExporterHarness {
  /** Runs anew for each area. */
  setup(): Awaitable<ExporterSetup>
  /** Turns a draft into the adapter's own payload shape. As in the outbox, it cannot change the identifier. */
  payload?(defaults: Draft): Awaitable<object>
  /** Whether an area that the harness cannot act out counts as a failure. */
  requireScriptable?: boolean
  /** How long a delivery has before its signal aborts: 2,000 by default. */
  timeoutMs?: number
  /** How long each of the harness's own functions may take: 5,000 by default. */
  harnessTimeoutMs?: number
}

export type Settings = Required<Pick<ExporterHarness, 'requireScriptable' | 'timeoutMs' | 'harnessTimeoutMs'>>

/** Fills in a harness's defaults, or throws a `ConfigError`. Other keys pass, since a harness may keep state. */
export function settingsOf(harness: ExporterHarness): Settings {
  if (typeof harness?.setup !== 'function') {
    throw new ConfigError('setup', `must be a function that returns { exporter }, not ${showKind(harness?.setup)}`)
  }
  checkOptionalFunction('payload', harness.payload)
  const { requireScriptable = false, timeoutMs, harnessTimeoutMs } = harness
  if (typeof requireScriptable !== 'boolean') {
    throw new ConfigError('requireScriptable', `must be true or false, not ${show(requireScriptable)}`)
  }
  const range = { max: MAX_TIMEOUT_MS }
  return {
    requireScriptable,
    timeoutMs: numberOption('timeoutMs', timeoutMs ?? DEFAULT_TIMEOUT_MS, range),
    harnessTimeoutMs: numberOption('harnessTimeoutMs', harnessTimeoutMs ?? DEFAULT_HARNESS_TIMEOUT_MS, range),
  }
}
