import { Counter } from 'prom-client'
import { FEATURE, type Settings, TENANTS } from '../../settings.js'
import { sum } from '../../statistics.js'
import { type Side, spin } from '../side.js'

/**
 * Labels go straight to `inc`. A child kept from `labels()` would save nothing: it is bound to the same `inc`, which
 * hashes the labels on every call. There are no exemplars, no default metrics and no scrapes.
 */
export function counter({ roundMs }: Settings): Side {
  const usage = new Counter({ name: 'usage_total', help: 'Usage', labelNames: ['tenant', 'feature'] })
  return {
    round: () => spin(roundMs, TENANTS, (tenant) => usage.inc({ tenant, feature: FEATURE }, 1)),
    totals: async () => ({ usage: sum((await usage.get()).values.map(({ value }) => value)) }),
  }
}
