import { systemClock } from '@meterstone/core'
import { showKind } from '@meterstone/core/internal'
import {
  checkDescription,
  createItem,
  type Description,
  type Draft,
  type Exporter,
  type Item,
  isWaiver,
  type Outcome,
  type SubjectKind,
} from '@meterstone/exporter-kit'
import { callHarness } from '../harness/call-harness.js'
import { type Attempt, attempt } from './attempt.js'
import type { ExporterHarness, ExporterSetup, SentRequest, Settings } from './harness.js'
import { readAnswer } from './read-answer.js'
import type { Scenario } from './scenario.js'

/** Added to the timeout for each further item, since an adapter may pace its calls to a provider's rate. */
const MS_PER_ITEM = 100

/** One area's hold on the adapter and its provider. */
export interface Trial {
  exporter: Exporter
  maxBatch: number
  /** A fresh item in the adapter's payload shape, by default of a kind that it supports. */
  item(kind?: SubjectKind): Promise<Item>
  /** Resolves to false if the harness cannot act out the scenario. */
  script(item: Item, scenario: Scenario): Promise<boolean>
  /** Resolves to undefined if the harness cannot see the wire. */
  sent(item: Item): Promise<readonly SentRequest[] | undefined>
  /** One try, unjudged. `when` is the situation, for a failure's message. */
  attempt(items: readonly Item[], when: string): Promise<Attempt>
  /** One try, which must give each item one well-formed outcome. */
  deliver<const Items extends readonly Item[]>(items: Items, when: string): Promise<{ [K in keyof Items]: Outcome }>
}

export function createTrial(harness: ExporterHarness, setup: ExporterSetup, settings: Settings): Trial {
  if (typeof setup?.exporter?.deliver !== 'function') {
    throw new Error("The harness's setup() must return { exporter }, an object with describe() and deliver().")
  }
  const { exporter } = setup
  const { maxBatch, supports } = limitsOf(exporter)
  const call = <T>(name: string, work: () => T): Promise<Awaited<T>> =>
    callHarness(name, settings.harnessTimeoutMs, work)
  const tryOnce: Trial['attempt'] = (items, when) =>
    attempt(exporter, items, settings.timeoutMs + (items.length - 1) * MS_PER_ITEM, when)

  return {
    exporter,
    maxBatch,
    attempt: tryOnce,
    deliver: async (items, when) => readAnswer(items, await tryOnce(items, when), when) as never,

    async item(subjectKind = supports.includes('usage_window') ? 'usage_window' : supports[0]) {
      const draft = createItem({ subjectKind }).payload as Draft
      const payload = await call('payload', () => (harness.payload ? harness.payload({ ...draft }) : draft))
      if (typeof payload !== 'object' || payload === null || isWaiver(payload)) {
        throw new Error(`The harness's payload() must return a payload to send, not ${showKind(payload)}.`)
      }
      return createItem({ subjectKind, payload: { ...payload, identifier: draft.identifier } })
    },

    async script(item, scenario) {
      const { script } = setup
      if (typeof script !== 'function') return false
      return (await call('script', () => script.call(setup, item, scenario))) !== 'unsupported'
    },

    async sent(item) {
      const { sent } = setup
      if (typeof sent !== 'function') return undefined
      const requests = await call('sent', () => sent.call(setup, item))
      if (requests === 'unsupported') return undefined
      if (Array.isArray(requests)) return [...requests]
      throw new Error(`The harness's sent() must return an array of { key, body }, not ${showKind(requests)}.`)
    },
  }
}

/** The same item as the outbox hands it over after `attempts` earlier tries. */
export function afterAttempts(item: Item, attempts: number): Item {
  return { ...item, attempts, firstAttemptAt: new Date(systemClock().now().getTime() - attempts * 1000) }
}

function limitsOf(exporter: Exporter): Pick<Description, 'maxBatch' | 'supports'> {
  try {
    return checkDescription('describe()', exporter.describe())
  } catch {
    // The description area reports this. The other eight still have something to say.
    return { maxBatch: 1, supports: ['usage_window'] }
  }
}
