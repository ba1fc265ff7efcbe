import { createMeter, memoryStore } from '@meterstone/core'
import { withClock } from '@meterstone/core/testing'

const meter = createMeter({ store: memoryStore(), features: { api_calls: { limit: 10 } } })

void withClock(new Date('2026-01-15'), async () => {
  meter.track('acme', 'api_calls', 7)
  const { used, allowed } = await meter.reserve('acme', 'api_calls', 4)
  console.log(`${used} ${allowed}`)
  // @ts-expect-error: the feature names are inferred
  await meter.usage('acme', 'api_cals').catch(() => {})
})
