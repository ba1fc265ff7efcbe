import { currentPeriod, type Period, type PeriodSource } from '@meterstone/core'
import { show } from '@meterstone/core/internal'

/** Five years of hourly periods fit. Many more would take minutes to check. */
const MAX_PROBES_PER_TENANT = 200_000
/** A prime number of minutes, just short of a day, so that the instants inside a period fall at all times of day. */
const PROBE_STEP_MS = 1439 * 60_000

/** A source, and the tenants and stretch of time to check it on. */
export interface Survey<Tenant> {
  source: PeriodSource<Tenant>
  tenants: readonly Tenant[]
  from: Date
  to: Date
}

/** One question to put to a source. `period` is the answer it gave when the walk first came to that period. */
export interface Probe<Tenant> {
  tenant: Tenant
  /** The tenant's place in the list, since its contents may be secret. */
  index: number
  instant: Date
  period: Period
}

/** Walks each tenant from one period to the next, and picks the edges of each period and instants all through it. */
export function walk<Tenant>({ source, tenants, from, to }: Survey<Tenant>): Probe<Tenant>[] {
  const probes: Probe<Tenant>[] = []
  for (const [index, tenant] of tenants.entries()) {
    const most = probes.length + MAX_PROBES_PER_TENANT
    for (let ms = from.getTime(); ms < to.getTime(); ) {
      if (probes.length > most)
        throw new Error(`tenants[${index}] has too many periods. Bring from and to closer together.`)
      const period = currentPeriod(source, tenant, new Date(ms))
      const end = Math.min(period.end.getTime(), to.getTime())
      const instants = [Math.max(period.start.getTime(), from.getTime()), Math.floor((ms + end) / 2), end - 1]
      for (let inside = ms; inside < end; inside += PROBE_STEP_MS) instants.push(inside)
      for (const instant of new Set(instants)) probes.push({ tenant, index, instant: new Date(instant), period })
      ms = end
    }
  }
  return probes
}

export function sameBounds(one: Period, other: Period): boolean {
  return one.start.getTime() === other.start.getTime() && one.end.getTime() === other.end.getTime()
}

export function showPeriod({ start, end }: Period): string {
  return `${show(start)} to ${show(end)}`
}
