import { type Ledger, type Reply, refusal } from './ledger.fixture.js'

/** The calls about meters, customers and reports. */
export function answerAccountCall(ledger: Ledger, method: string, url: URL, form: URLSearchParams): Reply {
  const ok = (body: object): Reply => ({ status: 200, body })
  const route = `${method} ${url.pathname}`
  const meterId = /^GET \/v1\/billing\/meters\/([^/]+)\/event_summaries$/.exec(route)?.[1]
  if (meterId) return summaries(ledger, meterId, url.searchParams)
  if (route.startsWith('GET /v2/core/events/')) return ok(errorReport(ledger))

  switch (route) {
    case 'GET /v1/billing/meters':
      return page(ledger.meters, url.searchParams)
    case 'POST /v1/billing/meters': {
      const default_aggregation = { formula: form.get('default_aggregation[formula]') }
      return ok(ledger.addMeter(form.get('event_name') ?? '', { default_aggregation }))
    }
    case 'POST /v1/customers': {
      const id = `cus_${ledger.customers.size + 1}`
      ledger.customers.add(id)
      return ok({ id, object: 'customer' })
    }
    default:
      return refusal(404, 'not_found')
  }
}

export function page(entries: { id: string }[], query: URLSearchParams, maxSize = 100): Reply {
  const from = entries.findIndex(({ id }) => id === query.get('starting_after')) + 1
  const to = from + Math.min(Number(query.get('limit') ?? 10), maxSize)
  return { status: 200, body: { object: 'list', data: entries.slice(from, to), has_more: to < entries.length } }
}

function summaries(ledger: Ledger, meter: string, query: URLSearchParams): Reply {
  const [start, end] = [Number(query.get('start_time')), Number(query.get('end_time'))]
  if (start % 60 !== 0 || end % 60 !== 0 || start >= end) return refusal(400, 'parameter_invalid')
  const aggregated_value = ledger.charges
    .filter((charge) => charge.meter === meter && charge.customer === query.get('customer'))
    .filter(({ atMs }) => atMs >= start * 1000 && atMs < end * 1000)
    .reduce((sum, { value }) => sum + Number(value), 0)
  const summary = { id: 'mtrusg_1', object: 'billing.meter_event_summary', aggregated_value }
  return page([summary], query)
}

/** Like Stripe's, it counts every failure and names only a few. */
function errorReport({ laterErrors }: Ledger, samples = 2): object {
  const error_types = [...new Set(laterErrors.map(({ code }) => code))].map((code) => {
    const errors = laterErrors.filter((error) => error.code === code)
    const sample_errors = errors
      .slice(0, samples)
      .map(({ identifier, message }) => ({ error_message: message, request: { identifier } }))
    return { code, error_count: errors.length, sample_errors }
  })
  return {
    id: 'evt_1',
    object: 'v2.core.event',
    type: 'v1.billing.meter.error_report_triggered',
    data: { reason: { error_count: laterErrors.length, error_types } },
  }
}
