import { randomInt } from 'node:crypto'
import { travel, withClock } from '@meterstone/core/testing'
import type { ApiMeter } from '../../app/meter.js'
import { PLANS } from '../../app/plans.js'
import { ACME, BLUE_KETTLE, COBALT, COMPANIES, type Company, DUNE } from '../customers.js'
import { type Fault, type FaultPlan, NO_FAULTS } from '../provider/faults.js'
import { DAY_MS } from '../totals.js'
import type { World } from '../world.js'

export const HISTORY_DAYS = 28
/** Over a whole period this stays under half of a plan, which leaves room to play. */
const MOST_OF_A_PLAN_IN_A_DAY = 1 / 70
const UNLIMITED_PLAN_TOKENS = 150_000
const EVENTS_IN_A_DAY = 3
const TOKENS_IN_A_REQUEST = 40

function failing({ billingAccount }: Company, fault: Fault): FaultPlan {
  return ({ account, metric }) => (account === billingAccount && metric === 'tokens' ? fault : undefined)
}

/**
 * By days ago. The outbox runs once a day here, so by its next try the provider may have forgotten the key, and an item
 * in doubt is parked. Each of these calls for a different action.
 */
const INCIDENTS: Record<number, FaultPlan> = {
  // Unconfirmed, and the provider has it: accept.
  6: failing(BLUE_KETTLE, 'lost_reply'),
  // Unconfirmed, and the provider lacks it: resend.
  4: failing(DUNE, 'outage'),
  // Rejected: reissue or discard.
  2: failing(COBALT, 'rejection'),
}

/** Lives through the past weeks under a frozen clock, with the real meter, outbox and provider. */
export async function seedHistory({ meter, outbox, provider }: World, signal: AbortSignal): Promise<void> {
  await withClock(new Date(meter.clock.now().getTime() - HISTORY_DAYS * DAY_MS), async () => {
    for (let daysAgo = HISTORY_DAYS; daysAgo > 0; daysAgo -= 1) {
      signal.throwIfAborted()
      await Promise.all(COMPANIES.map((company) => useForADay(meter, company)))
      await meter.flush()
      provider.failBy(INCIDENTS[daysAgo] ?? NO_FAULTS)
      await outbox.drain()
      travel({ days: 1 })
    }
  })
  provider.failBy(NO_FAULTS)
}

async function useForADay(meter: ApiMeter, company: Company): Promise<void> {
  const weekday = meter.clock.now().getUTCDay()
  const share = MOST_OF_A_PLAN_IN_A_DAY * (weekday === 0 || weekday === 6 ? 0.4 : 1)
  const mostInAnEvent = ((PLANS[company.plan].tokens ?? UNLIMITED_PLAN_TOKENS) * share) / EVENTS_IN_A_DAY
  const idOf = (event: number): string => `batch_${meter.clock.today()}_${event}`

  await Promise.all(
    Array.from({ length: EVENTS_IN_A_DAY }, (_, event) => {
      const tokens = Math.ceil((mostInAnEvent * randomInt(50, 100)) / 100)
      meter.track(company, 'requests', Math.ceil(tokens / TOKENS_IN_A_REQUEST))
      return meter.record(company, 'tokens', tokens, { id: idOf(event), properties: { model: 'fictional-1' } })
    }),
  )
  // A small refund each Monday, so that there are corrections to look at.
  if (weekday === 1 && company !== ACME) {
    await meter.correct(company, 'tokens', 20, { id: `refund_${meter.clock.today()}`, of: idOf(0) })
  }
}
