import { ConfigError } from '@meterstone/core'
import { show, showKind } from '@meterstone/core/internal'
import type Stripe from 'stripe'
import { isCycle, type StripeCycle } from './cycle.js'

/** A first payment that is pending or failed starts no period, or each failed checkout would bring a fresh quota. */
const NOT_STARTED: readonly string[] = ['incomplete', 'incomplete_expired']

/** Only for comparing intervals. */
const ROUGH_DAYS: Readonly<Record<string, number>> = { day: 1, week: 7, month: 30, year: 360 }

type CurrentPeriod = Partial<Pick<Stripe.SubscriptionItem, 'current_period_start' | 'current_period_end'>>

/** The cycle in which a subscription's usage is being billed, if the source is about a subscription that bills any. */
export function readCycle(source: Stripe.Event | Stripe.Subscription, meter?: string): StripeCycle | undefined {
  if (source?.object === 'subscription') return cycleOf(source, 0, meter)
  if (source?.object !== 'event') {
    const wanted = 'a subscription, or an event from stripe.webhooks.constructEvent'
    throw new ConfigError('source', `must be ${wanted}, not ${showKind(source)}`)
  }
  const subject = source.data?.object
  return subject?.object === 'subscription' ? cycleOf(subject, source.created, meter) : undefined
}

function cycleOf(subscription: Stripe.Subscription, reportedAt: number, meter?: string): StripeCycle | undefined {
  if (NOT_STARTED.includes(subscription.status)) return undefined
  const item = leadingItem(subscription, meter)
  if (item === undefined) return undefined
  // A webhook endpoint has an API version of its own, and before 2025-03-31 the period was the subscription's.
  const period: CurrentPeriod = 'current_period_start' in item ? item : (subscription as CurrentPeriod)
  const mayBeCut = subscription.cancel_at === period.current_period_end && !subscription.cancel_at_period_end
  const cycle = {
    subscription: subscription.id,
    start: period.current_period_start,
    end: period.current_period_end,
    fullEnd: mayBeCut ? 0 : period.current_period_end,
    anchor: subscription.billing_cycle_anchor,
    endedAt: subscription.ended_at ?? null,
    reportedAt,
  }
  if (isCycle(cycle)) return cycle
  throw incomplete(subscription, 'its id, its billing_cycle_anchor or its current period')
}

/** Of the metered items, one with the shortest interval, so that none of its periods spans two invoices. */
function leadingItem(subscription: Stripe.Subscription, meter?: string): Stripe.SubscriptionItem | undefined {
  const items = subscription.items?.data
  if (!Array.isArray(items) || !items.every((item) => item?.price?.recurring)) {
    throw incomplete(subscription, 'its items or their prices')
  }
  const [leading] = items
    .filter(({ price: { recurring } }) => recurring?.usage_type === 'metered' && (!meter || recurring.meter === meter))
    .sort((a, b) => roughDays(a) - roughDays(b) || a.current_period_start - b.current_period_start)
  if (leading === undefined && subscription.items.has_more) throw incomplete(subscription, 'some of its items')
  return leading
}

function roughDays({ price: { recurring } }: Stripe.SubscriptionItem): number {
  return (ROUGH_DAYS[recurring?.interval ?? ''] ?? 0) * (recurring?.interval_count ?? 1)
}

function incomplete({ id }: Stripe.Subscription, missing: string): ConfigError {
  return new ConfigError('source', `must be a whole subscription, but ${show(id)} lacks ${missing}`)
}
