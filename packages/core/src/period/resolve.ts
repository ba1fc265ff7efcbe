import { InvalidPeriodError } from './invalid-period-error.js'
import { type Period, type PeriodSource, type Span, toPeriod } from './period.js'
import { spanAtOf } from './span-source.js'
import { brokenRule, isValidDate, isValidSpan } from './validate.js'

type Question = 'current' | 'containing'

/** Places an instant for a tenant. The key is only for the error. */
export type Placer<Tenant> = (tenant: Tenant, tenantKey: string | undefined, ms: number) => Span

/**
 * Asks a source for the tenant's period at `now`, and validates the answer.
 *
 * @example
 * currentPeriod(calendarMonth(), 'acme', new Date()).end
 */
export function currentPeriod<Tenant>(source: PeriodSource<Tenant>, tenant: Tenant, now: Date): Period {
  return toPeriod(spanAtDate(source, 'current', tenant, plainKey(tenant), now))
}

/**
 * Asks a source for the tenant's period at any instant, and validates the answer.
 *
 * @example
 * periodContaining(calendarMonth(), 'acme', new Date('2026-01-15')).start // 2026-01-01
 */
export function periodContaining<Tenant>(source: PeriodSource<Tenant>, tenant: Tenant, instant: Date): Period {
  return toPeriod(spanAtDate(source, 'containing', tenant, plainKey(tenant), instant))
}

export function spanAtDate<Tenant>(
  source: PeriodSource<Tenant>,
  question: Question,
  tenant: Tenant,
  tenantKey: string | undefined,
  instant: Date,
): Span {
  if (isValidDate(instant)) return ask(source, question, tenant, tenantKey, instant.getTime())
  throw new InvalidPeriodError({ source: source.name, tenantKey, period: undefined, instant, reason: 'not_a_date' })
}

/** The quickest validated way to ask `current`. */
export function currentPlacer<Tenant>(source: PeriodSource<Tenant>): Placer<Tenant> {
  const spanAt = spanAtOf(source)
  if (spanAt === undefined) return (tenant, tenantKey, ms) => ask(source, 'current', tenant, tenantKey, ms)
  return (tenant, tenantKey, ms) => {
    try {
      const span = spanAt(tenant, ms)
      if (isValidSpan(span, ms)) return span
    } catch {
      // A source is pure, so it fails again below, where failures are explained.
    }
    return ask(source, 'current', tenant, tenantKey, ms)
  }
}

function ask<Tenant>(
  source: PeriodSource<Tenant>,
  question: Question,
  tenant: Tenant,
  tenantKey: string | undefined,
  ms: number,
): Span {
  let period: Period
  try {
    period =
      question === 'containing' && source.containing
        ? source.containing(tenant, new Date(ms))
        : source.current(tenant, new Date(ms))
  } catch (cause) {
    // The fault is usually in one tenant's data, and only this error says which tenant that is.
    const fault = { source: source.name, tenantKey, period: undefined, instant: new Date(ms) }
    throw new InvalidPeriodError({ ...fault, reason: 'not_a_date' }, { cause })
  }
  const reason = brokenRule(period, ms)
  if (reason === undefined) return { start: period.start.getTime(), end: period.end.getTime(), source: period.source }
  // An async source's own rejection would otherwise go unhandled, and end the host.
  if (period instanceof Promise) period.catch(() => {})
  throw new InvalidPeriodError({ source: source.name, tenantKey, period, instant: new Date(ms), reason })
}

function plainKey(tenant: unknown): string | undefined {
  return ['string', 'number', 'bigint'].includes(typeof tenant) ? String(tenant) : undefined
}
