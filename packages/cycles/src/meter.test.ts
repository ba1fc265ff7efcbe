import { createMeter, memoryStore } from '@meterstone/core'
import { travel, withClock } from '@meterstone/core/testing'
import { expect, onTestFinished, test } from 'vitest'
import { anchored } from './index.js'

const acme = { id: 'acme', anchor: new Date('2026-01-31T09:00:00.500-05:00'), timeZone: 'America/New_York' }

function anchoredMeter() {
  const meter = createMeter({
    store: memoryStore(),
    features: { tokens: {} },
    tenantKey: (org) => org.id,
    periodSource: anchored({ anchor: (org) => org.anchor, unit: 'month', timeZone: (org) => org.timeZone }),
  })
  onTestFinished(() => meter.close())
  return meter
}

test("usage on each side of a tenant's boundary, and a late event, count in their own periods", () => {
  const meter = anchoredMeter()
  const lastInstant = new Date('2026-03-31T09:00:00.499-04:00')
  return withClock(lastInstant, async () => {
    meter.track(acme, 'tokens', 1)
    travel({ ms: 1 })
    meter.track(acme, 'tokens', 10)
    await meter.record(acme, 'tokens', 2, { id: 'late', occurredAt: lastInstant })
    meter.track(acme, 'tokens', 20)
    await meter.flush()
    expect((await meter.usage(acme, 'tokens', { at: lastInstant })).used).toBe(3)
    expect((await meter.usage(acme, 'tokens')).used).toBe(30)
  })
})

test('track names the tenant whose zone is unknown', () => {
  expect(() => anchoredMeter().track({ ...acme, timeZone: 'Mars/Olympus' }, 'tokens')).toThrow(
    expect.objectContaining({
      name: 'InvalidPeriodError',
      tenantKey: 'acme',
      message: expect.stringContaining('"Mars/Olympus"'),
    }),
  )
})
