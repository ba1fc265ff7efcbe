import fc from 'fast-check'
import { expect, test } from 'vitest'
import { accepted, normalize, rejected, retry, uncertain } from './index.js'

function outcomesOf(raw: unknown, ids = ['a', 'b']) {
  const result = normalize(
    ids.map((id) => ({ id })),
    raw,
  )
  return result.ok ? result.outcomes : expect.unreachable(`unknown ids: ${result.unknownIds}`)
}
const read = (...outcomes: unknown[]) => outcomesOf(outcomes.map((outcome) => ({ id: 'a', outcome }))).get('a')
const statuses = (raw: unknown) => [...outcomesOf(raw).values()].map(({ status }) => status)
const boom = () => {
  throw new Error('boom')
}

test.each([accepted(), accepted('evt_1'), retry(), retry(0.5, 'busy'), uncertain(), uncertain('lost'), rejected('no')])(
  'keeps %j',
  (outcome) => {
    expect(read({ ...outcome, extra: 1 })).toStrictEqual(outcome)
  },
)

test.each([
  [undefined],
  [null],
  ['accepted'],
  [{}],
  [{ status: 'ok' }],
  [{ status: 'accepted', ref: '' }],
  [{ status: 'accepted', ref: null }],
  [{ status: 'retry' }],
  [retry(-1)],
  [retry(Number.NaN)],
  [retry(Number.POSITIVE_INFINITY)],
  [{ status: 'retry', afterSeconds: '5' }],
  [rejected('')],
  [{ status: 'rejected', reason: 7 }],
  [Promise.resolve(accepted())],
])('takes %o as uncertain, and says why', (outcome) => {
  expect(read(outcome)).toEqual({ status: 'uncertain', detail: expect.stringContaining('the exporter answered with') })
})

test('the most cautious of several entries wins', () => {
  expect(read(accepted(), accepted('evt_1'))).toEqual(accepted('evt_1'))
  expect(read(accepted('evt_1'), retry())).toEqual(retry())
  expect(read(retry(60), retry(), retry(5), rejected('no'))).toEqual(retry(60))
  expect(read(retry(60), uncertain())).toEqual(uncertain())
  expect(read(accepted(), 'nonsense')?.status).toBe('uncertain')
})

test('accepted and rejected contradict each other, even with a retry between them', () => {
  expect(read(accepted(), retry(5), rejected('no'))?.status).toBe('uncertain')
})

test('neither the order of entries nor their repetition matters', () => {
  const text = fc.constantFrom(undefined, '', 'x', 'y')
  const outcome = fc.record({
    status: fc.constantFrom('accepted', 'retry', 'uncertain', 'rejected', 'ok'),
    afterSeconds: fc.constantFrom(null, 0, 5, -1),
    ref: text,
    reason: text,
    detail: text,
  })
  const orders = fc
    .array(outcome, { maxLength: 5 })
    .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray([...all, ...all], { minLength: all.length * 2 })))
  fc.assert(
    fc.property(orders, ([one, other]) => void expect(read(...one)).toEqual(read(...other))),
    { numRuns: 1000 },
  )
})

test('names each unknown id once', () => {
  expect(
    normalize(
      [{ id: 'a' }],
      ['z', 'a', 'y', 'z'].map((id) => ({ id, outcome: accepted() })),
    ),
  ).toEqual({ ok: false, unknownIds: ['y', 'z'] })
})

test('an id may be the name of a built-in property', () => {
  const outcomes = outcomesOf([{ id: '__proto__', outcome: accepted() }], ['__proto__', 'constructor'])
  expect([...outcomes].map(([id, { status }]) => [id, status])).toEqual([
    ['__proto__', 'accepted'],
    ['constructor', 'uncertain'],
  ])
})

test('holes and entries without an id answer for nothing', () => {
  const raw: unknown[] = [null, 7, {}]
  raw[2 ** 32 - 2] = { id: 'b', outcome: accepted() }
  expect(statuses(raw)).toEqual(['uncertain', 'accepted'])
})

test('an outcome that throws spoils only its own item', () => {
  expect(
    statuses([
      { id: 'a', outcome: new Proxy({}, { get: boom }) },
      { id: 'b', outcome: accepted() },
    ]),
  ).toEqual(['uncertain', 'accepted'])
})

test('an answer that is no array, or cannot be read, spoils every item', () => {
  const revoked = Proxy.revocable([], {})
  revoked.revoke()
  const nameless = [{ id: 'b', outcome: accepted() }, new Proxy({}, { get: boom })]
  for (const raw of [undefined, 'ok', new Map(), revoked.proxy, nameless])
    expect(statuses(raw)).toEqual(['uncertain', 'uncertain'])
})

test('never throws, and answers for every item', () => {
  const anything = fc.anything({
    withBigInt: true,
    withSparseArray: true,
    withNullPrototype: true,
    withBoxedValues: true,
  })
  fc.assert(
    fc.property(anything, (value) => {
      expect(read(value)).toBeDefined()
      expect(statuses(value)).toHaveLength(2)
    }),
  )
})

test('what will be stored is storable and holds no secret', () => {
  expect(read(accepted('a\0\ud800'))).toEqual(accepted('a\uFFFD\uFFFD'))
  expect(
    JSON.stringify(
      [retry(1, 'Bearer hunter2'), uncertain('token=hunter2'), rejected('password: hunter2')].map((one) => read(one)),
    ),
  ).not.toContain('hunter2')
})
