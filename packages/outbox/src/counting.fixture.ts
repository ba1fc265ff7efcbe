import { createMeter } from '@meterstone/core'
import { onTestFinished } from 'vitest'
import type { createProvider, World } from './world.fixture.js'

export const BY_MODEL = { groupBy: { tokens: ['model'] } }
export const BY_KIND = { groupBy: { tokens: ['kind'] } }
export const MODES = ['windows', 'events'] as const

/** A meter with dimensions and each aggregation. Its helpers write for `acme`. */
export function counting({ store }: World, options = {}) {
  const features = {
    tokens: { dimensions: ['model', 'kind'] },
    seats: { aggregation: 'max' },
    stored: { aggregation: 'latest' },
    users: { aggregation: 'unique' },
  } as const
  const meter = createMeter({ store, features, ...options })
  onTestFinished(() => meter.close())
  let ids = 0
  return {
    meter,
    track(quantity: number, model?: string, kind?: string) {
      meter.track('acme', 'tokens', quantity, { dimensions: { model, kind } })
      return meter.flush()
    },
    record: (quantity: number, model?: string, kind?: string) =>
      meter.record('acme', 'tokens', quantity, { id: `e${++ids}`, dimensions: { model, kind } }),
    takeBack: (quantity: number, at: Date, model?: string, kind?: string) =>
      meter.correct('acme', 'tokens', quantity, { id: `c${++ids}`, at, dimensions: { model, kind } }),
  }
}

/** What a provider was sent, added up by each item's dimensions, or by the one that is named. */
export function byGroup(provider: ReturnType<typeof createProvider>, name?: string) {
  const totals: Record<string, number> = {}
  for (const { payload } of provider.sent()) {
    const dimensions = (payload.dimensions ?? {}) as Record<string, string | null>
    const pairs = Object.entries(dimensions).map(([key, value]) => `${key}=${value}`)
    const group = name ? String(dimensions[name] ?? null) : pairs.sort().join() || 'total'
    totals[group] = (totals[group] ?? 0) + Number(payload.quantity)
  }
  return totals
}
