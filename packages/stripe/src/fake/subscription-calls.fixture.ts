import type { Price, Subscriptions } from './subscriptions.fixture.js'

/** The answer to a call about prices or subscriptions, or undefined for any other. */
export function answerSubscriptionCall(
  subscriptions: Subscriptions,
  method: string,
  url: URL,
  form: URLSearchParams,
): object | undefined {
  const { prices } = subscriptions
  const [, , resource, id] = url.pathname.split('/')
  const numberOf = (key: string) => (form.has(key) ? Number(form.get(key)) : undefined)

  if (resource === 'prices') {
    const interval = form.get('recurring[interval]') ?? ''
    const usage_type = form.get('recurring[usage_type]') ?? 'licensed'
    const price = {
      id: `price_${prices.size + 1}`,
      recurring: { interval, usage_type, meter: form.get('recurring[meter]') },
    }
    prices.set(price.id, price)
    return price
  }
  if (resource !== 'subscriptions') return undefined
  const items = [...form.keys()]
    .filter((key) => key.endsWith('[price]'))
    .map((key) => ({
      price: prices.get(form.get(key) ?? '') as Price,
      usageGte: numberOf(key.replace('[price]', '[billing_thresholds][usage_gte]')),
    }))
  if (id === undefined) return subscriptions.create(form.get('customer') ?? '', items, numberOf('trial_end'))
  if (method === 'DELETE') return subscriptions.cancel(id, url.searchParams.get('invoice_now') === 'true')
  // The only updates that it knows are those that reset the cycle.
  return subscriptions.reset(id, items[0]?.price)
}
