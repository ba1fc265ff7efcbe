import { once } from 'node:events'
import { type Answer, type Item, retry, uncertain } from '@meterstone/exporter-kit'
import { expect, test } from 'vitest'
import { checkExporter, EXPORTER_AREAS, type ExporterHarness, type Scenario } from '../index.js'
import { describeExporter } from '../vitest/index.js'
import {
  batchExporter,
  DESCRIPTION,
  httpExporter,
  JOURNAL_ANSWERS,
  journalSetup,
  overHttp,
  type Parts,
  RIGHT,
} from './adapters.fixture.js'

describeExporter('the journal', { requireScriptable: true, setup: () => journalSetup() })
describeExporter('an HTTP adapter', overHttp(httpExporter))

const withParts = (parts: Partial<Parts>) => overHttp((url) => httpExporter(url, parts))

const RIGHT_ADAPTERS: Record<string, ExporterHarness> = {
  'has a maxBatch of 1': { setup: () => journalSetup({ maxBatch: 1 }) },
  'has a maxBatch of 2': { setup: () => journalSetup({ maxBatch: 2 }) },
  'takes only corrections': withParts({
    describe: () => ({ ...DESCRIPTION, supports: ['correction'] }),
    body: (item) => (item.subjectKind === 'correction' ? item.body : expect.unreachable()),
  }),
  'answers in another order': withParts({ batch: (items, send) => RIGHT.batch(items.toReversed(), send) }),
  'sends a batch as one request that stands or falls together': overHttp(batchExporter, {
    keys: ({ body }) => JSON.parse(body).map(({ identifier }: Item['payload']) => identifier),
  }),
  'stops calling a provider that is in trouble': withParts({
    async batch(items, send) {
      const answers: Answer[] = []
      for (const item of items) {
        const troubled = answers.some(({ outcome }) => outcome.status === 'retry')
        answers.push({ id: item.id, outcome: troubled ? retry() : await send(item) })
      }
      return answers
    },
  }),
  'has its own payload shape, which leaves out the identifier': {
    ...withParts({ body: ({ payload, body }) => (payload.customer === 'c_1' ? body : expect.unreachable()) }),
    payload: async ({ quantity }) => ({ customer: 'c_1', value: quantity }),
  },
  'shares a request that fails as a whole, but has a verdict for each item': {
    setup() {
      const plans = new Map<string, Scenario>()
      const { exporter, sent } = journalSetup()
      const deliver = async (items: readonly Item[], context: never) => {
        await exporter.deliver(items, context)
        const scripted = items.map(({ id }) => JOURNAL_ANSWERS[plans.get(id) ?? 'accepted'])
        for (const { id } of items) plans.delete(id)
        const whole = scripted.find(
          (answer) => answer instanceof Error || ['retry', 'uncertain'].includes(answer.status),
        )
        if (whole instanceof Error) throw whole
        return items.map(({ id }, index) => ({ id, outcome: whole ?? scripted[index] }) as Answer)
      }
      return { exporter: { ...exporter, deliver }, sent, script: (item, scenario) => plans.set(item.id, scenario) }
    },
  },
  'learns of a lost reply only when its signal aborts': {
    timeoutMs: 200,
    setup() {
      const setup = journalSetup({ maxBatch: 1 })
      const deliver: typeof setup.exporter.deliver = async (items, context) => {
        const answers = await setup.exporter.deliver(items, context)
        if (answers[0]?.outcome !== JOURNAL_ANSWERS.uncertain) return answers
        await once(context.signal, 'abort')
        return items.map(({ id }) => ({ id, outcome: uncertain('timeout') }))
      }
      return { ...setup, exporter: { ...setup.exporter, deliver } }
    },
  },
}

test.concurrent.each(Object.entries(RIGHT_ADAPTERS))('passes an adapter that %s', async (_, harness) => {
  expect(await checkExporter({ ...harness, requireScriptable: true })).toEqual({
    ok: true,
    areas: EXPORTER_AREAS.map((name) => ({ name, status: 'passed' })),
  })
})
