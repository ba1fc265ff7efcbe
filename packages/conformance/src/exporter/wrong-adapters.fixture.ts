import { type Answer, accepted, type Outcome, outcomeOfStatus, rejected, retry } from '@meterstone/exporter-kit'
import { DESCRIPTION, type Parts, RIGHT } from './adapters.fixture.js'
import type { ExporterArea } from './check-exporter.js'

interface WrongAdapter {
  /** Every area that it fails. `says` is in the first one's message. */
  fails: ExporterArea[]
  says: RegExp
  parts(): Partial<Parts>
}

const wrong = (fails: ExporterArea | ExporterArea[], says: RegExp, parts: WrongAdapter['parts']): WrongAdapter => ({
  fails: [fails].flat(),
  says,
  parts,
})

const onStatus = (status: number, outcome: unknown) => (): Partial<Parts> => ({
  onResponse: async (response, item) =>
    response.status === status ? (outcome as Outcome) : RIGHT.onResponse(response, item),
})

const onAnswers = (change: (answers: Answer[]) => unknown) => (): Partial<Parts> => ({
  batch: async (items, send) => change((await RIGHT.batch(items, send)) as Answer[]),
})

const stamped = (stamp: (...of: Parameters<Parts['body']>) => unknown) => (): Partial<Parts> => ({
  body: (item, context) => JSON.stringify({ ...item.payload, stamp: stamp(item, context) }),
})

const spread = (pick: (answers: Answer[]) => Answer | undefined) =>
  onAnswers((answers) => answers.map(({ id, outcome }) => ({ id, outcome: pick(answers)?.outcome ?? outcome })))

const LOST_REPLY: ExporterArea[] = ['unknown_outcome', 'partial_success', 'exceptions']

export const WRONG_ADAPTERS: Record<string, WrongAdapter> = {
  "uses the item's id as the key": wrong('identity', /under the key "item_/, () => ({ key: ({ id }) => id })),
  'changes the key on a repeat': wrong(['identity', 'payload_identity'], /pay twice/, () => ({
    key: ({ payload, attempts }) => `${payload.identifier}${attempts || ''}`,
  })),
  'takes a duplicate for a failure': wrong('identity', /already had.*"rejected"/, onStatus(409, rejected('conflict'))),
  'drops the end of a long batch': wrong(
    'identity',
    /0 answers for item 11 of 12/,
    onAnswers((all) => all.slice(0, 10)),
  ),
  'answers twice for the end of a long batch': wrong(
    'identity',
    /2 answers for item 11/,
    onAnswers((all) => [...all, ...all.slice(10)]),
  ),
  'answers for a stranger in a long batch': wrong(
    'identity',
    /"x", which no item has/,
    onAnswers((all) => (all.length > 3 ? [...all, { id: 'x' }] : all)),
  ),

  'sends the attempt count': wrong(
    'payload_identity',
    /different bytes/,
    stamped((item) => item.attempts),
  ),
  'sends the current second': wrong(
    'payload_identity',
    /different bytes/,
    stamped(() => Math.floor(Date.now() / 1000)),
  ),
  "sends the attempt's hour": wrong(
    'payload_identity',
    /different bytes/,
    stamped((_, context) => context.attemptStartedAt.getUTCHours()),
  ),
  "sends the worker's name": wrong(
    'payload_identity',
    /different bytes/,
    stamped((_, context) => context.leaseOwner),
  ),

  'tries again by itself': wrong(
    ['retry', 'rate_limiting', 'partial_success'],
    /answered \{"status":"accepted"\}/,
    () => ({
      batch: (items, send) =>
        RIGHT.batch(items, (item) => send(item).then((first) => (first.status === 'retry' ? send(item) : first))),
    }),
  ),
  'sends a failed item twice, and answers retry': wrong('retry', /sent the item 2 times/, () => ({
    batch: (items, send) =>
      RIGHT.batch(items, async (item) => {
        const outcome = await send(item)
        if (outcome.status === 'retry') await send(item)
        return outcome
      }),
  })),
  'rejects on a 503': wrong(['retry', 'partial_success'], /charge the customer twice/, onStatus(503, rejected('down'))),
  'gives up after five attempts': wrong('retry', /on attempt 101/, () => ({
    onResponse: async (response, item) =>
      response.status === 503 && item.attempts > 5 ? rejected('gave up') : RIGHT.onResponse(response, item),
  })),

  "gives every item the first one's outcome": wrong(
    'partial_success',
    /item 2 was good/,
    spread((all) => all[0]),
  ),
  'rejects a batch of separate requests for one bad item': wrong(
    'partial_success',
    /pay twice/,
    spread((all) => all.find(({ outcome }) => outcome.status === 'rejected')),
  ),
  'matches outcomes to items in reverse': wrong(
    'partial_success',
    /never billed/,
    onAnswers((all) => all.map(({ id }, index) => ({ id, outcome: all.at(-1 - index)?.outcome }))),
  ),
  'retries what can never land': wrong('partial_success', /nobody would learn why/, onStatus(422, retry())),
  'rejects without a reason': wrong('partial_success', /whose reason is ""/, onStatus(422, rejected(''))),

  'trusts the status of an unreadable success': wrong('malformed_response', /never billed/, () => ({
    onResponse: async (response, item) =>
      response.status === 200 ? outcomeOfStatus(200) : RIGHT.onResponse(response, item),
  })),
  'lets the parser throw': wrong('malformed_response', /the adapter threw/, () => ({
    onResponse: async (response, item) =>
      response.status === 200 ? accepted(((await response.json()) as Answer).id) : RIGHT.onResponse(response, item),
  })),

  'rejects on a rate limit': wrong('rate_limiting', /fresh identifier/, onStatus(429, rejected('slow down'))),
  'passes Retry-After on as text': wrong(
    'rate_limiting',
    /afterSeconds is "7"/,
    onStatus(429, { status: 'retry', afterSeconds: '7' }),
  ),

  'accepts any 2xx': wrong('unknown_outcome', /never billed/, onStatus(299, accepted())),
  "passes the provider's status on": wrong(
    'unknown_outcome',
    /status is "deferred"/,
    onStatus(299, { status: 'deferred' }),
  ),
  'takes a lost reply for a refusal': wrong(LOST_REPLY, /reply was lost.*"retry"/, () => ({ onError: () => retry() })),

  'is broken once its client has thrown': wrong('exceptions', /after its client had thrown/, () => {
    let broken = false
    return {
      batch: (items, send) => (broken ? Promise.reject(new Error('closed')) : RIGHT.batch(items, send)),
      onError(error) {
        broken = (error as { cause: Error }).cause.name === 'HTTPParserError'
        return RIGHT.onError(error)
      },
    }
  }),

  'states a maxBatch of 0': wrong('description', /describe\(\)\.maxBatch must be/, () => ({
    describe: () => ({ ...DESCRIPTION, maxBatch: 0 }),
  })),
  'changes its description in place': wrong('description', /changed it from/, () => {
    const description = { ...DESCRIPTION }
    return {
      describe: () =>
        Object.assign(description, { idempotencyHorizonSeconds: description.idempotencyHorizonSeconds + 1 }),
    }
  }),
  'swallows the corrections that it lists': wrong('description', /"correction".*sent nothing/, () => ({
    batch: (items, send) =>
      RIGHT.batch(items, async (item) => (item.subjectKind === 'correction' ? accepted() : send(item))),
  })),
}
