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
  return cycles
    .sort((a, b) => a.start - b.start)
    .filter((cycle, index) => !continues(cycle, cycles[index - 1]))
    .map(({ start, end }, index, all) => ({ start, end: Math.min(end, all[index + 1]?.start ?? end, endedAt) }))
    .filter(isNotEmpty)
}

/** An item that replaces another in mid-cycle may start later. It is on the same invoice, so it is no new period. */
function continues(cycle: StripeCycle, previous: StripeCycle | undefined): boolean {
  return cycle.end === previous?.end && cycle.anchor === previous.anchor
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
