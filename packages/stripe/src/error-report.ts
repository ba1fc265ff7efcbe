import { ConfigError, checkOptions, MeterstoneError, show } from '@meterstone/core'
import type Stripe from 'stripe'
import { failureOf, safeText } from './call/failure.js'
import { isName } from './names.js'

const REPORT_TYPES: readonly string[] = ['v1.billing.meter.error_report_triggered', 'v1.billing.meter.no_meter_found']

type StripeEvent = Stripe.V2.Core.EventNotification | Stripe.V2.Core.Event
type Failures = Stripe.Events.V1BillingMeterErrorReportTriggeredEvent['data']['reason']

/** The argument of `outbox.markRejected`. */
export interface Rejection {
  destination: string
  identifiers: string[]
  reason: string
}

export interface ErrorReport {
  /** One for each distinct reason. */
  rejections: Rejection[]
  /** Failures that Stripe counted but did not name. Their items stay `accepted`, and only `reconcile` shows the gap. */
  unsampled: number
}

/**
 * Reads Stripe's report of meter events that it accepted and later refused. `event` is a webhook's notification, for
 * which the report is fetched, or the full event. Any other type of event gives an empty report.
 *
 * @example
 * const event = stripe.parseEventNotification(body, signature, webhookSecret)
 * const { rejections, unsampled } = await readErrorReport({ destination: 'billing', event })
 * for (const rejection of rejections) await outbox.markRejected(rejection)
 */
export async function readErrorReport(options: { destination: string; event: StripeEvent }): Promise<ErrorReport> {
  checkOptions('options', options, ['destination', 'event'])
  const { destination, event } = options
  if (!isName(destination)) throw new ConfigError('destination', `must be a name, not ${show(destination)}`)
  if (typeof event?.type !== 'string') {
    throw new ConfigError('event', `must be what stripe.parseEventNotification returns, not ${show(event)}`)
  }
  if (!REPORT_TYPES.includes(event.type)) return { rejections: [], unsampled: 0 }

  const failures = await failuresOf(event)
  const byReason = new Map<string, Set<string>>()
  let sampled = 0
  for (const { code, sample_errors } of failures.error_types) {
    for (const { request, error_message } of sample_errors ?? []) {
      if (!isName(request?.identifier)) continue
      const reason = safeText(error_message ? `${code}: ${error_message}` : code)
      byReason.set(reason, (byReason.get(reason) ?? new Set<string>()).add(request.identifier))
      sampled++
    }
  }
  return {
    rejections: [...byReason].map(([reason, identifiers]) => ({ destination, identifiers: [...identifiers], reason })),
    unsampled: Math.max(0, failures.error_count - sampled),
  }
}

async function failuresOf(event: StripeEvent): Promise<Failures> {
  let problem = 'It has no data: pass what stripe.parseEventNotification or stripe.v2.core.events.retrieve gives.'
  try {
    const full = 'fetchEvent' in event ? await event.fetchEvent() : event
    const failures = (full as { data?: { reason?: Failures } }).data?.reason
    if (Array.isArray(failures?.error_types) && Number.isInteger(failures.error_count)) return failures
  } catch (thrown) {
    problem = failureOf(thrown).detail
  }
  throw new MeterstoneError('stripe_read_failed', `Could not read Stripe's error report ${show(event.id)}. ${problem}`)
}
