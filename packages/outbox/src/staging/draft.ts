import type { Draft } from '@meterstone/exporter-kit'
import type { Subject } from './batch.js'
import { identifierMaker } from './identifier.js'

const SEPARATORS = /[%/#]/g

/** Makes the drafts of one batch, most of which share their period's bounds, and in a flood the second they came in. */
export function draftMaker(): (subject: Subject) => Draft {
  const identifierOf = identifierMaker()
  const upToSeconds = new Map<number, string>()
  const iso = (ms: number): string => {
    const second = Math.floor(ms / 1000)
    if (!upToSeconds.has(second)) upToSeconds.set(second, new Date(ms).toISOString().slice(0, -'000Z'.length))
    return `${upToSeconds.get(second)}${String(ms - second * 1000).padStart(3, '0')}Z`
  }

  return ({ seq, kind, tenantKey, feature, quantity, at, periodStart, periodEnd, dimensions, event }) => {
    const draft: Draft = {
      identifier: identifierOf(seq),
      subjectKind: kind,
      tenantKey,
      feature,
      quantity,
      timestamp: iso(at),
      periodStart: iso(periodStart),
      periodEnd: iso(periodEnd),
    }
    if (dimensions) draft.dimensions = JSON.parse(dimensions)
    if (event) draft.eventId = event.id
    if (event?.properties) draft.properties = JSON.parse(event.properties)
    if (event?.corrects) draft.corrects = event.corrects
    return draft
  }
}

/** Such as `window/acme/tokens/2026-01-01T00:00:00.000Z#3`, or `event/acme/tokens/req_81`, with `#2` once reissued. */
export function subjectRefOf({ tenantKey, feature, periodStart, ordinal, dimensions, event }: Subject): string {
  const owner = `${escaped(tenantKey)}/${escaped(feature)}`
  if (!event) return `window/${owner}/${new Date(periodStart).toISOString()}${groupRefOf(dimensions)}#${ordinal}`
  return `event/${owner}/${escaped(event.id)}${ordinal > 1 ? `#${ordinal}` : ''}`
}

/** Such as `/model=large&region=`, where the region has no value. */
function groupRefOf(dimensions: string | null): string {
  if (dimensions === null) return ''
  const values = Object.entries<string | null>(JSON.parse(dimensions))
  return `/${values.map(([name, value]) => `${encodeURIComponent(name)}=${encodeURIComponent(value ?? '')}`).join('&')}`
}

function escaped(text: string): string {
  return text.search(SEPARATORS) < 0 ? text : text.replace(SEPARATORS, encodeURIComponent)
}
