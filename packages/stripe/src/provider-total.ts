import { type Amount, type Dimensions, MeterstoneError, toAmount, toDecimal } from '@meterstone/core'
import { show } from '@meterstone/core/internal'
import type { Destination } from '@meterstone/exporter-kit'
import type Stripe from 'stripe'
import { listAll } from './call/list-all.js'
import { MAX_PAGE_SIZE, MAX_SIGNIFICANT_DIGITS } from './limits.js'
import { recentMeters } from './meters.js'
import type { Names } from './names.js'
import { summaryRange } from './whole-minute.js'

// Stripe's sums are floating point: this drops their noise, and writes no exponent.
const FRACTION = new Intl.NumberFormat('en-US', {
  useGrouping: false,
  maximumSignificantDigits: MAX_SIGNIFICANT_DIGITS,
  maximumFractionDigits: 12,
  roundingPriority: 'lessPrecision',
})

/** Reads Stripe's own sum for a counter, over all the meters that its items went to. It gives null where there is no customer, meter or whole minute to ask about. */
export function createProviderTotal(stripe: Stripe, names: Names): NonNullable<Destination['providerTotal']> {
  const allMeters = recentMeters(stripe)

  return async ({ tenantKey, feature, periodStart, periodEnd, dimensions = [], signal }) => {
    const customer = await names.customerOf(tenantKey)
    const range = summaryRange(periodStart, periodEnd)
    if (typeof customer !== 'string' || range.start_time === range.end_time) return null
    const eventNames = await eventNamesOf(names, feature, dimensions)
    signal?.throwIfAborted()
    // A meter that was archived and replaced during the period still holds what it was sent.
    const meters = (await allMeters()).filter((meter) => eventNames.has(meter.event_name))
    if (meters.length === 0) return null

    const query = { customer, ...range, limit: MAX_PAGE_SIZE }
    let total: Amount = 0n
    for (const meter of meters) {
      const summaries = await listAll(
        stripe,
        `the summaries of Stripe's meter ${show(meter.event_name)}`,
        (client, options) => client.billing.meters.listEventSummaries(meter.id, query, options),
        signal,
      )
      for (const summary of summaries) total += amountOf(summary.aggregated_value)
    }
    return toDecimal(total)
  }
}

/** Before anything is sent there are no dimensions to go by, and a function that needs them names no meter. */
async function eventNamesOf(names: Names, feature: string, sent: readonly Dimensions[]): Promise<Set<string>> {
  if (sent.length === 0)
    return new Set(
      await names.eventNameOf(feature).then(
        (name) => [name],
        () => [],
      ),
    )
  const eventNames = new Set<string>()
  for (const dimensions of sent) eventNames.add(await names.eventNameOf(feature, dimensions))
  return eventNames
}

function amountOf(value: number): Amount {
  if (!Number.isFinite(value)) {
    throw new MeterstoneError('stripe_read_failed', `Stripe gave a summary whose value is ${show(value)}`)
  }
  return toAmount(Number.isSafeInteger(value) ? String(value) : FRACTION.format(value))
}
