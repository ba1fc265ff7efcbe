import { type JsonObject, systemClock } from '@meterstone/core'
import type { SubjectKind } from './description.js'
import type { Draft } from './destination.js'
import { type Item, parsePayload } from './item.js'

/** Any of an item's fields. A `payload` without an identifier is given one. */
export type ItemOverrides = Partial<Omit<Item, 'payload'>> & { payload?: JsonObject }

/**
 * An item for tests, with a fresh id and identifier. Give it a `payload` or a `body`, and the other follows.
 * With neither, it carries a draft of one unit, dated now.
 *
 * @example
 * const item = createItem({ payload: { customer: 'c_1', quantity: '5' } })
 */
export function createItem(overrides: ItemOverrides = {}): Item {
  const { id = `item_${crypto.randomUUID()}`, subjectKind = 'usage_window', tenantKey = 'acme' } = overrides
  const { subjectRef = `${subjectKind}/${id}`, attempts = 0, firstAttemptAt = null } = overrides
  const identifier = `ms_${crypto.randomUUID()}`
  const payload = overrides.payload ?? sampleDraft(identifier, subjectKind, tenantKey)
  const body = overrides.body ?? JSON.stringify({ ...payload, identifier: payload.identifier ?? identifier })
  return { id, subjectKind, subjectRef, tenantKey, body, payload: parsePayload(body), attempts, firstAttemptAt }
}

function sampleDraft(identifier: string, subjectKind: SubjectKind, tenantKey: string): Draft {
  const now = systemClock().now()
  const [year, month] = [now.getUTCFullYear(), now.getUTCMonth()]
  return {
    identifier,
    subjectKind,
    tenantKey,
    feature: 'tokens',
    quantity: subjectKind === 'correction' ? '-1' : '1',
    timestamp: now.toISOString(),
    periodStart: new Date(Date.UTC(year, month)).toISOString(),
    periodEnd: new Date(Date.UTC(year, month + 1)).toISOString(),
    ...(subjectKind !== 'usage_window' && { eventId: `event_${identifier}` }),
    ...(subjectKind === 'correction' && { corrects: `original_${identifier}` }),
  }
}
