import type { JsonObject } from '../../json.js'
import { toPeriod } from '../../period/period.js'
import { decimalOf, type Quantity } from '../../quantity/quantity.js'
import type { NewEvent } from '../../store/store.js'
import type { Catalog } from '../catalog.js'
import type { MeterContext } from '../context.js'
import { checkCallOptions } from '../input/call-options.js'
import { checkKey } from '../input/key.js'
import { propertiesText } from '../input/properties.js'
import { occurredAtMs } from '../input/time.js'
import type { EventWriter } from './event-writer.js'
import { judgeRepeat, type Recorded } from './repeat.js'

const OPTIONS = ['id', 'occurredAt', 'properties', 'tx']

/** The options of `record`. */
export interface RecordOptions {
  /** With the tenant and the feature, this identifies the event. */
  id: string
  /** Now by default. A late event counts in the period that contained it. */
  occurredAt?: Date | undefined
  /** At most 16 KiB and 8 levels. */
  properties?: JsonObject | undefined
  /** A Drizzle transaction of yours, with which the event commits or rolls back. */
  tx?: unknown
}

export function eventRecorder<Tenant>({ nowMs }: MeterContext, catalog: Catalog<Tenant>, writer: EventWriter) {
  return async (tenant: Tenant, name: string, quantity: Quantity, options: RecordOptions): Promise<Recorded> => {
    const feature = catalog.feature(name)
    const tenantKey = catalog.keyOf(tenant)
    checkCallOptions(options, OPTIONS)
    const now = nowMs()
    const statedAt = options.occurredAt === undefined ? undefined : occurredAtMs(options.occurredAt, now)
    const span =
      statedAt === undefined
        ? catalog.current(tenant, tenantKey, now)
        : catalog.spanAt(tenant, tenantKey, new Date(statedAt))
    const event: NewEvent = {
      tenantKey,
      feature: name,
      id: checkKey('id', options.id),
      quantity: decimalOf(quantity, feature.decimals),
      at: statedAt ?? now,
      periodStart: span.start,
      periodEnd: span.end,
      periodSource: span.source,
      properties: propertiesText(options.properties),
    }

    let result = await writer.record(event, options.tx)
    if (result.status === 'busy') result = await writer.recordWhenFree(event)
    if (result.status === 'recorded') return { status: 'recorded', period: toPeriod(span) }
    return judgeRepeat(event, { quantity: event.quantity, at: statedAt, corrects: null }, result.event)
  }
}
