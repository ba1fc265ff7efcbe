import type Stripe from 'stripe'
import { createInvoices } from './invoices.fixture.js'
import type { Ledger } from './ledger.fixture.js'

export type Subscriptions = ReturnType<typeof createSubscriptions>
export type Price = { id: string; recurring: { interval: string; usage_type: string; meter: string | null } }
type Item = { price: Price; current_period_start: number; current_period_end: number; usageGte?: number | undefined }
type Subscription = {
  id: string
  customer: string
  status: string
  billing_cycle_anchor: number
  ended_at: number | null
  items: { data: Item[] }
}

/** Subscriptions as they move through time, with the webhooks and the invoices that they cause. */
export function createSubscriptions(ledger: Pick<Ledger, 'charges' | 'nowMs'>) {
  const now = () => Math.floor(ledger.nowMs() / 1000)
  const invoices = createInvoices(ledger)
  const live = new Map<string, Subscription>()
  const invoicedUntilMs = new Map<Item, number>()
  const webhooks: Stripe.Event[] = []
  /** Every period of a metered item, as it turned out. */
  const periods: { item: Item; start: number; end: number }[] = []

  function announce(type: string, subscription: Subscription, created = now()): Stripe.Subscription {
    const object = structuredClone({ object: 'subscription', ...subscription }) as unknown as Stripe.Subscription
    webhooks.push({ object: 'event', type: `customer.subscription.${type}`, created, data: { object } } as Stripe.Event)
    return object
  }

  function begin(item: Item, start: number, end = after(start, item.price.recurring.interval)): void {
    Object.assign(item, { current_period_start: start, current_period_end: end })
    invoicedUntilMs.set(item, start * 1000)
    if (item.price.recurring.meter) periods.push({ item, start, end })
  }

  function endAt(item: Item, end: number): void {
    Object.assign(periods.findLast((period) => period.item === item) ?? {}, { end })
  }

  const lineOf = ({ customer }: Subscription, item: Item, toMs: number) => ({
    customer,
    meter: item.price.recurring.meter,
    fromMs: invoicedUntilMs.get(item) ?? 0,
    toMs,
  })

  /** Usage in a trial is free. */
  function invoice(reason: Parameters<typeof invoices.open>[0], subscription: Subscription, item: Item, toMs: number) {
    if (!item.price.recurring.meter || subscription.status === 'trialing') return
    invoices.open(reason, lineOf(subscription, item, toMs))
    invoicedUntilMs.set(item, toMs)
  }

  /** Does what has come due. Call it before anything is read or changed. */
  function advance(): void {
    for (const subscription of live.values()) {
      const items = subscription.items.data
      const nextEnd = () => Math.min(...items.map((item) => item.current_period_end))
      for (let end = nextEnd(); end <= now(); end = nextEnd()) {
        for (const item of items.filter((each) => each.current_period_end === end)) {
          invoice('cycle', subscription, item, end * 1000)
          begin(item, end)
        }
        subscription.status = 'active'
        announce('updated', subscription, end)
      }
    }
    invoices.finalizeDue()
  }

  function find(id: string): Subscription {
    advance()
    return live.get(id) as Subscription
  }

  return {
    advance,
    prices: new Map<string, Price>(),
    periods,
    webhooks: () => {
      advance()
      return webhooks
    },
    invoices: () => {
      advance()
      return invoices.final()
    },
    create(customer: string, wanted: Pick<Item, 'price' | 'usageGte'>[], trialEnd?: number) {
      advance()
      const data = wanted.map((item) => ({ ...item, current_period_start: 0, current_period_end: 0 }))
      for (const item of data) begin(item, now(), trialEnd)
      const [id, status] = [`sub_${webhooks.length + 1}`, trialEnd ? 'trialing' : 'active']
      const billing_cycle_anchor = trialEnd ?? now()
      live.set(id, { id, customer, status, billing_cycle_anchor, ended_at: null, items: { data } })
      return announce('created', find(id))
    },
    /** Ends the period now, as a change of interval does. The first item takes the new price, if there is one. */
    reset(id: string, price?: Price) {
      const subscription = find(id)
      for (const [index, item] of subscription.items.data.entries()) {
        invoice('reset', subscription, item, now() * 1000)
        endAt(item, now())
        if (price && index === 0) item.price = price
        begin(item, now())
      }
      return announce('updated', Object.assign(subscription, { status: 'active', billing_cycle_anchor: now() }))
    },
    /** Has no effect once the trial is over. */
    moveTrialEnd(id: string, end: number) {
      const subscription = find(id)
      if (subscription.status !== 'trialing') return
      for (const item of subscription.items.data) endAt(Object.assign(item, { current_period_end: end }), end)
      announce('updated', Object.assign(subscription, { billing_cycle_anchor: end }))
    },
    cancel(id: string, invoiceNow: boolean) {
      const subscription = find(id)
      for (const item of subscription.items.data) {
        if (invoiceNow) invoice('cancellation', subscription, item, ledger.nowMs() + 1)
        endAt(item, now())
      }
      live.delete(id)
      return announce('deleted', { ...subscription, status: 'canceled', ended_at: now() })
    },
    /** Invoices each item whose usage has reached its billing threshold. */
    checkThresholds(): void {
      for (const subscription of live.values()) {
        for (const item of subscription.items.data.filter(({ usageGte }) => usageGte !== undefined)) {
          const usage = Number(invoices.usageOf(lineOf(subscription, item, ledger.nowMs() + 1)))
          if (usage >= Number(item.usageGte)) invoice('threshold', subscription, item, ledger.nowMs() + 1)
        }
      }
    },
  }
}

function after(start: number, interval: string): number {
  const date = new Date(start * 1000)
  if (interval === 'day' || interval === 'week') return start + (interval === 'day' ? 1 : 7) * 86_400
  return date.setUTCMonth(date.getUTCMonth() + (interval === 'year' ? 12 : 1)) / 1000
}
