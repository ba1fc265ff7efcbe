import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics'
import { FEATURE, type Settings, TENANTS } from '../../settings.js'
import { sum } from '../../statistics.js'
import { type Side, spin } from '../side.js'

/** Collects only when asked, so the counter never pays for an export. */
class IdleReader extends MetricReader {
  protected async onForceFlush(): Promise<void> {}
  protected async onShutdown(): Promise<void> {}
}

/** One instrument, made once, with one reader and no views. The tenants fit the default limit of 2,000 series. */
export function counter({ roundMs }: Settings): Side {
  const reader = new IdleReader()
  const usage = new MeterProvider({ readers: [reader] }).getMeter('bench').createCounter('usage')
  return {
    round: () => spin(roundMs, TENANTS, (tenant) => usage.add(1, { tenant, feature: FEATURE })),
    async totals() {
      const { resourceMetrics } = await reader.collect()
      const points = resourceMetrics.scopeMetrics[0]?.metrics[0]?.dataPoints ?? []
      return { usage: sum(points.map(({ value }) => Number(value))) }
    },
  }
}
