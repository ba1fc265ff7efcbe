import {
  accepted,
  createJournal,
  type DeliveryContext,
  type Description,
  type Exporter,
  type Item,
  type Outcome,
  outcomeOfError,
  outcomeOfResponse,
  type ReplyReader,
  rejected,
  retry,
  uncertain,
} from '@meterstone/exporter-kit'
import { type FakeProviderOptions, startFakeProvider } from '../fake-provider/fake-provider.js'
import type { ExporterHarness } from './harness.js'
import type { Scenario } from './scenario.js'

export const DESCRIPTION: Description = {
  maxBatch: 12,
  idempotencyHorizonSeconds: 3600,
  timestampWindow: { pastSeconds: 86_400, futureSeconds: 60 },
  supports: ['usage_window', 'event', 'correction'],
}

const readReply: ReplyReader = ({ id, error }, status) => {
  if (status === 200 && typeof id === 'string') return accepted(id)
  return status === 409 && error === 'duplicate' ? accepted() : undefined
}

/** The parts of a right adapter. A wrong one replaces one of them. */
export interface Parts {
  describe(): Description
  key(item: Item): string
  body(item: Item, context: DeliveryContext): string
  onResponse(response: Response, item: Item): Promise<Outcome>
  onError(error: unknown): Outcome | Promise<Outcome>
  batch(items: readonly Item[], send: (item: Item) => Promise<Outcome>): Promise<unknown>
}

export const RIGHT: Parts = {
  describe: () => DESCRIPTION,
  key: (item) => item.payload.identifier,
  body: (item) => item.body,
  onResponse: (response) => outcomeOfResponse(response, readReply),
  onError: outcomeOfError,
  batch: (items, send) => Promise.all(items.map(async (item) => ({ id: item.id, outcome: await send(item) }))),
}

export function httpExporter(url: string, changes: Partial<Parts> = {}): Exporter {
  const { describe, key, body, onResponse, onError, batch } = { ...RIGHT, ...changes }
  const send = (item: Item, context: DeliveryContext) =>
    fetch(url, {
      method: 'POST',
      headers: { 'idempotency-key': key(item) },
      body: body(item, context),
      signal: context.signal,
    }).then((response) => onResponse(response, item), onError)
  return { describe, deliver: (items, context) => batch(items, (item) => send(item, context)) as never }
}

/** Sends a whole batch in one request, which stands or falls together. */
export function batchExporter(url: string): Exporter {
  return {
    describe: () => DESCRIPTION,
    async deliver(items, { signal }) {
      const body = `[${items.map((item) => item.body)}]`
      const outcome = await fetch(url, { method: 'POST', body, signal }).then(
        (response) => outcomeOfResponse(response, readReply),
        outcomeOfError,
      )
      return items.map(({ id }) => ({ id, outcome }))
    },
  }
}

export function overHttp(adapter: (url: string) => Exporter, options?: FakeProviderOptions): ExporterHarness {
  return {
    requireScriptable: true,
    async setup() {
      const fake = await startFakeProvider(options)
      return { ...fake, exporter: adapter(fake.url) }
    },
  }
}

export const JOURNAL_ANSWERS: Record<Scenario, Outcome | Error> = {
  accepted: accepted(),
  accepted_with_ref: accepted('ref_1'),
  retry: retry(),
  uncertain: uncertain(),
  rejected: rejected('unknown_customer'),
  rate_limited: retry(7),
  malformed: uncertain('unreadable'),
  unknown_status: uncertain('HTTP 299'),
  throws: new Error('socket hang up'),
}

export function journalSetup(description?: Partial<Description>) {
  const journal = createJournal({ description })
  return {
    exporter: journal,
    script: (item: Item, scenario: Scenario): unknown => journal.script(item.subjectRef, JOURNAL_ANSWERS[scenario]),
    sent: (item: Item) =>
      journal
        .deliveries()
        .filter(({ id }) => id === item.id)
        .map(({ payload, body }) => ({ key: payload.identifier, body })),
  }
}
