import { calendarMonth, memoryStore } from '@meterstone/core'
import { journalSetup } from '../exporter/adapters.fixture.js'
import { describeExporter, describePeriodSource, describeStore } from './index.js'

const unscripted = () => ({ ...journalSetup(), script: undefined })

describeExporter('lenient', { setup: unscripted })
describeExporter('strict', { setup: unscripted, requireScriptable: true })
describePeriodSource('months', { source: calendarMonth(), tenants: ['acme'] })
describePeriodSource('no periods', { source: { current: () => null as never }, tenants: ['acme'] })
describeStore('memory', { setup: () => ({ store: memoryStore() }) })
describeStore('no store', { setup: () => Promise.reject(new Error('no database')) })
