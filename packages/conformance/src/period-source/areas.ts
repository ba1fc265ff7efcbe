import { currentPeriod, periodContaining } from '@meterstone/core'
import { show } from '@meterstone/core/internal'
import { type Probe, type Survey, sameBounds, showPeriod, walk } from './walk.js'

/** Every instant gets an answer that a meter would accept, so there is no gap between periods. */
export function valid<Tenant>(survey: Survey<Tenant>): void {
  for (const { tenant, instant } of walk(survey)) {
    currentPeriod(survey.source, tenant, instant)
    periodContaining(survey.source, tenant, instant)
  }
}

/** An answer depends on the tenant and the instant, and not on what was asked before. */
export function pure<Tenant>(survey: Survey<Tenant>): void {
  for (const ask of [currentPeriod, periodContaining]) {
    const asked = walk(survey).map((probe) => ({ ...probe, period: ask(survey.source, probe.tenant, probe.instant) }))
    // Backwards, and with the tenants taking turns, which is what shows a cache that is keyed on too little.
    for (const probe of asked.sort((one, other) => other.instant.getTime() - one.instant.getTime())) {
      const again = ask(survey.source, probe.tenant, probe.instant)
      if (sameBounds(again, probe.period) && again.source === probe.period.source) continue
      throw new Error(
        `${where(probe)} the source answered ${showPeriod(probe.period)} (${show(probe.period.source)}), and later ` +
          `${showPeriod(again)} (${show(again.source)}). It should give one answer, whatever it was asked before. ` +
          'Two servers would count the same usage in different periods.',
      )
    }
  }
}

/** Every instant inside a period gets that period, and the next one starts where it ends. */
export function tiling<Tenant>(survey: Survey<Tenant>): void {
  for (const probe of walk(survey)) {
    const answer = currentPeriod(survey.source, probe.tenant, probe.instant)
    if (sameBounds(answer, probe.period)) continue
    throw new Error(
      `${where(probe)} the source answered ${showPeriod(answer)}, which overlaps its period ` +
        `${showPeriod(probe.period)}. Each period should end where the next begins. ` +
        'The tenant would have two counters, and two quotas, for the same time.',
    )
  }
}

/** `containing` gives the bounds that `current` gives. Its label may differ. */
export function containing<Tenant>(survey: Survey<Tenant>): void {
  for (const probe of walk(survey)) {
    const current = currentPeriod(survey.source, probe.tenant, probe.instant)
    const late = periodContaining(survey.source, probe.tenant, probe.instant)
    if (sameBounds(current, late)) continue
    throw new Error(
      `${where(probe)} current answered ${showPeriod(current)}, but containing answered ${showPeriod(late)}. ` +
        'They should agree. A late event would count in another period than it would have on time.',
    )
  }
}

function where({ index, instant }: Probe<unknown>): string {
  return `For tenants[${index}] at ${show(instant)}`
}
