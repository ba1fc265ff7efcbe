import type { SubscriptionWindow } from '@meterstone/core'
import { checkCycles, type StripeCycle } from './cycle.js'

type Bounds = Pick<StripeCycle, 'start' | 'end'>

/**
 * The windows of a tenant's cycles, for `subscription`: in order, with no overlap, and each ending where Stripe's
 * period really did. Call it when you load the tenant, since `subscription` reads the windows on every `track`.
 *
 * @example
 * const org = { ...row, windows: windowsOf(row.cycles) }
 * const periodSource = subscription({ windows: (org: Org) => org.windows })
 */
export function windowsOf(cycles: readonly StripeCycle[]): SubscriptionWindow[] {
  checkCycles(cycles)
  const subscriptions = new Set(cycles.map(({ subscription }) => subscription))
  const periods = [...subscriptions].flatMap((id) =>
    periodsOf(cycles.filter(({ subscription }) => subscription === id)),
  )
  const windows: Bounds[] = []
  for (const period of periods.sort((a, b) => a.start - b.start || a.end - b.end)) layOver(windows, period)
  return windows.map(({ start, end }) => ({ start: new Date(start * 1000), end: new Date(end * 1000) }))
}

/** One subscription's periods. Each ends, at the latest, when the next starts or the subscription ends. */
function periodsOf(cycles: StripeCycle[]): Bounds[] {
  const endedAt = Math.min(...cycles.map((cycle) => cycle.endedAt ?? Number.POSITIVE_INFINITY))
  const periods: Bounds[] = []
  for (const [index, cycle] of cycles.sort((a, b) => a.start - b.start).entries()) {
    const { start } = continues(cycle, cycles[index - 1]) ? (periods.pop() as Bounds) : cycle
    periods.push({ start, end: cycle.end })
  }
  return periods
    .map(({ start, end }, index, all) => ({ start, end: Math.min(end, all[index + 1]?.start ?? end, endedAt) }))
    .filter(isNotEmpty)
}

/** An item that replaces another in mid-cycle may start later. It is on the same invoice, so it is no new period. */
function continues(cycle: StripeCycle, previous: StripeCycle | undefined): boolean {
  if (!previous || cycle.start >= previous.end) return false
  if (cycle.end === previous.end && cycle.anchor === previous.anchor) return true
  // A `cancel_at` may move both the end and the anchor, so only the end before it tells. Without that, one quota is safer.
  const wasCut = cycle.end !== cycle.fullEnd || previous.end !== previous.fullEnd
  return wasCut && cycle.anchor !== cycle.start && (cycle.fullEnd === previous.fullEnd || cycle.fullEnd === 0)
}

/** Where two subscriptions overlap, the period that started later holds, and the other goes on after it. */
function layOver(windows: Bounds[], period: Bounds): void {
  const covered = windows.splice(windows.findLastIndex(({ end }) => end <= period.start) + 1)
  const before = covered.map(({ start, end }) => ({ start, end: Math.min(end, period.start) }))
  const after = covered.map(({ start, end }) => ({ start: Math.max(start, period.end), end }))
  windows.push(...[...before, period, ...after].filter(isNotEmpty))
}

function isNotEmpty({ start, end }: Bounds): boolean {
  return start < end
}
