// When a destination keeps failing it is paused, and probed with one item at a time. Every first attempt starts a
// horizon, so probes prefer items that were attempted already. Any accepted or rejected item ends the pause.

/** A pause takes this many failed calls in a row, on so many different items that it cannot be a few bad ones. */
const PAUSE_AFTER_CALLS = 3
const PAUSE_AFTER_ITEMS = 24
/** The gap between probes with a fresh item doubles up to this many probes. */
const MAX_FRESH_GAP = 32

/** A destination's run of calls that failed as a whole. */
export interface Failing {
  calls: number
  /** How many items had their first attempt in them. */
  items: number
  probes: number
  /** The next probe that may take a fresh item. */
  freshProbe: number
  /** The tenant that failed last, and whether it is the only one that has. */
  tenantKey: string
  onlyTenant: boolean
  reason: string
}

export interface FailedCall {
  firstAttempts: number
  tenantKeys: readonly string[]
  /** Whether the provider answered another call a moment ago. */
  afterAnswer?: boolean
  reason: string
}

export type ProbeSource = 'other tenant' | 'fresh' | 'retry'

export function afterFailure(before: Failing | null, call: FailedCall): Failing {
  const tenantKey = call.tenantKeys.at(-1) as string
  const run = before ?? {
    calls: 0,
    items: 0,
    probes: 0,
    freshProbe: call.afterAnswer ? 1 : 2,
    tenantKey,
    onlyTenant: true,
  }
  const wasFresh = call.firstAttempts > 0
  return {
    calls: run.calls + 1,
    items: run.items + call.firstAttempts,
    probes: run.probes,
    freshProbe: wasFresh && run.probes > 0 ? run.probes + Math.min(run.probes + 1, MAX_FRESH_GAP) : run.freshProbe,
    tenantKey: wasFresh ? tenantKey : run.tenantKey,
    onlyTenant: run.onlyTenant && call.tenantKeys.every((key) => key === run.tenantKey),
    reason: call.reason,
  }
}

export function callsForPause({ calls, items }: Failing): boolean {
  return calls >= PAUSE_AFTER_CALLS && items >= PAUSE_AFTER_ITEMS
}

/** A provider that has only just answered may be up, and its calls sunk by a few bad items. One fresh item tells at once. */
export function probesAtOnce({ probes, freshProbe, onlyTenant }: Failing): boolean {
  return probes === 0 && freshProbe === 1 && !onlyTenant
}

/** Where a probe looks for its item, in order. `anyAttempted` is whether an attempted item is pending, due or not. */
export function probeSources(run: Failing, anyAttempted: boolean): ProbeSource[] {
  if (run.probes >= run.freshProbe || !anyAttempted) return ['fresh', 'retry']
  // One tenant's failures say little about the provider.
  return run.onlyTenant ? ['other tenant', 'retry'] : ['retry']
}
