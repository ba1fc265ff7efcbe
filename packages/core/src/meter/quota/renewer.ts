import { MeterstoneError } from '../../errors.js'
import { show } from '../../text.js'
import { backgroundTimer } from '../../timers.js'
import type { MeterContext } from '../context.js'
import type { Grant } from './reserve.js'

const TICK_MS = 1000
/** A hold is renewed a third of the way through its life, which leaves the rest for tries that fail. */
const RENEW_AT = 1 / 3

/** Keeps the holds of running work alive, all on one timer. */
export interface Renewer {
  add(grant: Grant): void
  delete(grant: Grant): void
}

export function createRenewer({ clock, holdSeconds, report }: MeterContext): Renewer {
  const renewedAt = new Map<Grant, number>()
  let ticking = false

  async function renew(grant: Grant): Promise<void> {
    const started = clock.monotonicMs()
    const live = await grant.renew()
    if (!renewedAt.has(grant)) return
    if (live) return void renewedAt.set(grant, started)
    renewedAt.delete(grant)
    const { tenantKey, feature } = grant.request.key
    const message = `A hold on ${feature} for tenant ${show(tenantKey)} lapsed while its work ran. Its usage will still count`
    report.error(new MeterstoneError('hold_lapsed', message))
  }

  async function tick(): Promise<void> {
    const due = clock.monotonicMs() - holdSeconds * 1000 * RENEW_AT
    await Promise.all([...renewedAt].map(([grant, at]) => at <= due && renew(grant))).catch(report.error)
    ticking = renewedAt.size > 0
    if (ticking) backgroundTimer(tick, TICK_MS)
  }

  return {
    add(grant) {
      renewedAt.set(grant, clock.monotonicMs())
      if (!ticking) backgroundTimer(tick, TICK_MS)
      ticking = true
    },
    delete: (grant) => void renewedAt.delete(grant),
  }
}
