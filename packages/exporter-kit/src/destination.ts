import type { JsonObject } from '@meterstone/core'
import type { SubjectKind } from './description.js'
import type { Exporter } from './exporter.js'
import type { Waiver } from './waiver.js'

/** Usage as it is staged. Quantities are decimal strings, negative in a correction; times are ISO 8601 in UTC. */
export type Draft = {
  identifier: string
  subjectKind: SubjectKind
  tenantKey: string
  feature: string
  quantity: string
  timestamp: string
  periodStart: string
  periodEnd: string
  eventId?: string
  properties?: JsonObject
  /** The id of the event that a correction amends. */
  corrects?: string
}

/** The counter whose total a provider is asked for. */
export interface ProviderTotalQuery {
  tenantKey: string
  feature: string
  periodStart: Date
  periodEnd: Date
  signal: AbortSignal
}

/** An exporter, and what the outbox is to send through it. */
export interface Destination {
  exporter: Exporter
  /** `windows`, the default, sends what each counter has gained; `events` sends each recorded event. */
  mode?: 'windows' | 'events'
  /** All features by default. */
  features?: readonly string[]
  /** Builds the payload, once, at staging. If it throws, that tenant's usage waits. */
  payload?(draft: Draft): object | Waiver | Promise<object | Waiver>
  /**
   * Whether usage from before the destination, or one of its features, was added is sent. `now` takes effect once for
   * each feature. Such an addition requires it once any destination has made an attempt.
   */
  startFrom?: 'beginning' | 'now'
  /** The destination's former name, whose progress and items it inherits. */
  renamedFrom?: string
  /** How long after a period's end the provider's invoice still takes usage. */
  graceSeconds?: number
  /** The provider's own total as a decimal string, or `null` when it cannot say. */
  providerTotal?(query: ProviderTotalQuery): Promise<string | null>
}
