import { checkExporter, startFakeProvider } from '@meterstone/conformance'
import {
  accepted,
  type Exporter,
  type Item,
  type Outcome,
  outcomeOfError,
  outcomeOfResponse,
  type ReplyReader,
  rejected,
} from '@meterstone/exporter-kit'

const readReply: ReplyReader = ({ id, error }, status) => {
  if (status === 200 && typeof id === 'string') return accepted(id)
  if (status === 409 && error === 'duplicate') return accepted()
  return status === 422 ? rejected(String(error)) : undefined
}

function post(url: string, { body, payload }: Item, signal: AbortSignal): Promise<Outcome> {
  const request = { method: 'POST', headers: { 'idempotency-key': payload.identifier }, body, signal }
  return fetch(url, request).then((response) => outcomeOfResponse(response, readReply), outcomeOfError)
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
