import { systemClock, toAmount, toDecimal } from '@meterstone/core'

// These restate Stripe's documentation rather than import the adapter's limits, so that a wrong limit fails a test.
const DAY_MS = 86_400_000
const MEMORY_MS = DAY_MS
const PAST_MS = 35 * DAY_MS
const FUTURE_MS = 5 * 60_000
const MAX_DIGITS = 15

export type Reply = { status: number; body: unknown; headers?: Record<string, string> }
export type Ledger = ReturnType<typeof createLedger>
type MeterEvent = { identifier: string; event_name: string; timestamp: string; payload: Record<string, string> }

export function refusal(status: number, code: string, message = `The request failed with ${code}.`): Reply {
  return { status, body: { error: { type: 'invalid_request_error', code, message } } }
}

/** What an account holds, and Stripe's rules for a meter event. It follows frozen time. */
export function createLedger(livemode: boolean) {
  const nowMs = () => systemClock().now().getTime()
  const meters: ReturnType<typeof newMeter>[] = []
  const customers = new Set<string>()
  const charges: { identifier: string; meter: string; customer: string; value: string; atMs: number }[] = []
  const laterErrors: { identifier: string; code: string; message: string }[] = []
  const seenAt = new Map<string, number>()

  function newMeter(eventName: string, overrides: object) {
    return {
      id: `mtr_${crypto.randomUUID()}`,
      object: 'billing.meter',
      event_name: eventName,
      status: 'active',
      default_aggregation: { formula: 'sum' },
      event_time_window: null,
      customer_mapping: { type: 'by_id', event_payload_key: 'stripe_customer_id' },
      value_settings: { event_payload_key: 'value' },
      ...overrides,
    }
  }

  function take(event: MeterEvent): Reply {
    const { identifier, payload } = event
    const { stripe_customer_id: customer, value } = payload
    const namesakes = meters.filter((meter) => meter.event_name === event.event_name)
    const meter = namesakes.find(({ status }) => status === 'active')
    const atMs = Date.parse(event.timestamp)
    if (!meter) return refusal(400, namesakes.length > 0 ? 'archived_meter' : 'no_meter')
    if (!customer) return refusal(400, 'payload_no_customer_defined')
    if (!value) return refusal(400, 'payload_no_value_defined')
    if (!/^-?\d+(\.\d+)?$/.test(value) || Number(value) === 0) return refusal(400, 'payload_invalid_value')
    if (value.replace(/\D/g, '').replace(/^0+|0+$/g, '').length > MAX_DIGITS) {
      return refusal(400, 'meter_event_value_too_many_digits')
    }
    if (atMs < nowMs() - PAST_MS) return refusal(400, 'timestamp_too_far_in_past')
    if (atMs > nowMs() + FUTURE_MS) return refusal(400, 'timestamp_in_future')
    if (nowMs() - (seenAt.get(identifier) ?? -Infinity) < MEMORY_MS) return refusal(400, 'duplicate_meter_event')

    seenAt.set(identifier, nowMs())
    if (customers.has(customer)) charges.push({ identifier, meter: meter.id, customer, value, atMs })
    else laterErrors.push({ identifier, code: 'meter_event_customer_not_found', message: `No customer ${customer}.` })
    return { status: 200, body: { object: 'v2.billing.meter_event', ...event, livemode } }
  }

  return {
    nowMs,
    meters,
    customers,
    charges,
    laterErrors,
    take,
    addMeter(eventName: string, overrides: object = {}) {
      const meter = newMeter(eventName, overrides)
      meters.push(meter)
      return meter
    },
    /** What the meters have summed, exactly, whether or not it is on an invoice: to one customer, or to all. */
    billed(customer?: string): string {
      const theirs = charges.filter((charge) => charge.customer === (customer ?? charge.customer))
      return toDecimal(theirs.reduce((sum, { value }) => sum + toAmount(value), 0n))
    },
  }
}
