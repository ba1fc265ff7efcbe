import { type DeferredCall, type PeriodSource, type Span, toPeriod } from './period.js'

/** Finds the span that holds an instant, given in milliseconds since 1970. */
export type SpanAt<Tenant> = (tenant: Tenant, ms: number) => Span

// The shortcut hangs on `current` itself, so a copy of a source with another `current` does not inherit it.
const SPAN_AT = Symbol.for('meterstone.spanAt')

/** Not for calling. It makes TypeScript infer the tenant of `createMeter` first: see `DeferredCall`. */
export function spanSource<Tenant>(...unmatched: [never, never, never]): DeferredCall<Tenant>
/**
 * Makes a period source from a function of milliseconds. `track` calls that function directly and makes no `Date`,
 * so a source that returns cached spans costs it almost nothing.
 *
 * @example
 * const hourly = spanSource('hourly', (_tenant, ms) => {
 *   const start = Math.floor(ms / 3_600_000) * 3_600_000
 *   return { start, end: start + 3_600_000, source: 'hourly' }
 * })
 */
export function spanSource<Tenant = unknown>(name: string, spanAt: SpanAt<Tenant>): Required<PeriodSource<Tenant>>
export function spanSource<Tenant>(name: string, spanAt: SpanAt<Tenant>): Required<PeriodSource<Tenant>> {
  const current = Object.assign((tenant: Tenant, now: Date) => toPeriod(spanAt(tenant, now.getTime())), {
    [SPAN_AT]: spanAt,
  })
  return { name, current, containing: current }
}

export function spanAtOf<Tenant>(source: PeriodSource<Tenant>): SpanAt<Tenant> | undefined {
  return (source.current as { [SPAN_AT]?: SpanAt<Tenant> })[SPAN_AT]
}
