import { checkExporter, startFakeProvider } from '@meterstone/conformance'
import {
  accepted,
  type Exporter,
  type Item,
  type Outcome,
  outcomeOfError,
  outcomeOfResponse,
} from '@meterstone/exporter-kit'

function post(url: string, { body, payload }: Item, signal: AbortSignal): Promise<Outcome> {
  return fetch(url, { method: 'POST', headers: { 'idempotency-key': payload.identifier }, body, signal }).then(
    (response) => outcomeOfResponse(response, ({ id }, status) => (status === 200 ? accepted(String(id)) : undefined)),
    outcomeOfError,
  )
}

function exporterFor(url: string): Exporter {
  const timestampWindow = { pastSeconds: 86_400, futureSeconds: 60 }
  return {
    describe: () => ({ maxBatch: 5, idempotencyHorizonSeconds: 3600, timestampWindow, supports: ['usage_window'] }),
    deliver: (items, { signal }) =>
      Promise.all(items.map(async (item) => ({ id: item.id, outcome: await post(url, item, signal) }))),
  }
}

void checkExporter({
  requireScriptable: true,
  async setup() {
    const fake = await startFakeProvider()
    return { ...fake, exporter: exporterFor(fake.url) }
  },
}).then(({ ok, areas }) => console.log(`${ok} ${areas.length}`, ...areas.flatMap((area) => area.message ?? [])))
