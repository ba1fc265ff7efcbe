// Compiled and never run. It fails to compile if a line marked as an error is accepted.
import { createMeter, memoryStore } from '@meterstone/core'
import { anchored, zonedCalendar } from './index.js'

type Org = { id: string; subscribedAt: Date; timeZone: string }
const store = memoryStore()
const tenantKey = (org: Org) => org.id

createMeter({
  store,
  periodSource: anchored({ anchor: (org) => org.subscribedAt, unit: 'month', timeZone: (org) => org.timeZone }),
  features: {
    messages: {
      limits: { day: { limit: 5, periodSource: zonedCalendar({ unit: 'day', timeZone: (org) => org.timeZone }) } },
    },
  },
  tenantKey,
})
// @ts-expect-error: an Org has no such field
createMeter({ store, tenantKey, features: { a: {} }, periodSource: anchored({ anchor: (org) => org.at, unit: 'day' }) })

const fixed = zonedCalendar({ unit: 'month', timeZone: 'Europe/Paris' })
createMeter({ store, tenantKey, features: { a: {} }, periodSource: fixed })
createMeter({ store, features: { a: {} }, periodSource: anchored({ anchor: new Date(), unit: 'day' }) }).track(1, 'a')
