import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { accepted, createItem, type DeliveryContext, deliverGuarded, type Item } from './index.js'

const acceptAll = (items: readonly Item[]) => items.map(({ id }) => ({ id, outcome: accepted() }))

async function guard(deliver: (items: Item[], context: DeliveryContext) => unknown, timeoutMs = 10_000) {
  const items = [createItem({ id: 'a' }), createItem({ id: 'b' })]
  const outcomes = await deliverGuarded({ deliver } as never, items, { timeoutMs })
  expect(items).toHaveLength(2)
  return Object.fromEntries(outcomes)
}

function bothUncertain(cause: string) {
  const outcome = { status: 'uncertain', detail: expect.stringContaining(cause) }
  return { a: outcome, b: outcome }
}
const BOTH_ACCEPTED = { a: accepted(), b: accepted() }

test('fills in the context, and leaves the signal alone after an answer', async () => {
  const deliver = vi.fn((items: Item[], _: DeliveryContext) => acceptAll(items))
  expect(await guard(deliver)).toEqual(BOTH_ACCEPTED)
  expect(deliver.mock.lastCall?.[1]).toMatchObject({
    timeoutMs: 10_000,
    attemptStartedAt: expect.any(Date),
    leaseOwner: expect.any(String),
    signal: { aborted: false },
  })
})

test('a throw or a rejection with any value is uncertain', async () => {
  const revoked = Proxy.revocable({}, {})
  revoked.revoke()
  for (const thrown of [undefined, null, Symbol('x'), 1n, Object.create(null), revoked.proxy]) {
    expect(await guard(() => Promise.reject(thrown))).toEqual(bothUncertain('threw'))
  }
  expect(
    await guard(() => {
      throw new Error('boom')
    }),
  ).toEqual(bothUncertain('boom'))
  expect(
    await guard(
      () =>
        new Proxy(
          {},
          {
            get() {
              throw new Error('no then')
            },
          },
        ),
    ),
  ).toEqual(bothUncertain('no then'))
})

test('an unknown id is uncertain for the whole call', async () => {
  expect(await guard((items) => [...acceptAll(items), { id: 'z', outcome: accepted() }])).toEqual(bothUncertain('"z"'))
})

test('silence aborts the signal, and a late rejection is not left unhandled', async () => {
  const unhandled = vi.fn()
  process.on('unhandledRejection', unhandled)
  onTestFinished(() => void process.off('unhandledRejection', unhandled))
  let reason: unknown
  const deliver = (_: unknown, { signal }: DeliveryContext) =>
    new Promise((_, reject) =>
      signal.addEventListener('abort', () => {
        reason = signal.reason
        reject(reason)
      }),
    )
  expect(await guard(deliver, 0.5)).toEqual(bothUncertain('within 0.5 ms'))
  expect(reason).toMatchObject({ name: 'TimeoutError' })
  // Node reports an unhandled rejection before the next turn of the event loop.
  await nextTurn()
  expect(unhandled).not.toHaveBeenCalled()
})

test('an answer from an adapter that blocked past the timeout does not count', async () => {
  const deliver = (items: Item[]) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30)
    return acceptAll(items)
  }
  expect(await guard(deliver, 5)).toEqual(bothUncertain('timeout'))
})

test.each([2 ** 31, Number.POSITIVE_INFINITY])('a timeout of %d does not fire at once', async (timeoutMs) => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const afterAWeek = (items: Item[]) => new Promise((answer) => setTimeout(answer, 7 * 86_400_000, acceptAll(items)))
  const outcomes = guard(afterAWeek, timeoutMs)
  await vi.runAllTimersAsync()
  expect(await outcomes).toEqual(BOTH_ACCEPTED)
})

test.each([0, -1, Number.NaN])('nothing is sent with a timeout of %d', async (timeoutMs) => {
  const deliver = vi.fn()
  expect(await guard(deliver, timeoutMs)).toEqual(bothUncertain('timeoutMs must be'))
  expect(deliver).not.toHaveBeenCalled()
})

test('an adapter cannot change which items were sent', async () => {
  expect(await guard((items) => acceptAll(items.splice(0)))).toEqual(BOTH_ACCEPTED)
  expect(await guard((items) => acceptAll(items.map((item) => Object.assign(item, { id: 'z' }))))).toEqual(
    bothUncertain('"z"'),
  )
})

test('a secret in a thrown message stays out of the detail', async () => {
  expect(await guard(() => Promise.reject(new Error('https://app:hunter2@example.com')))).toEqual(
    bothUncertain('https://[redacted]@example.com'),
  )
})

test('no timer outlives the call', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  await guard(acceptAll)
  await guard(() => {
    throw new Error('boom')
  })
  expect(vi.getTimerCount()).toBe(0)
})
