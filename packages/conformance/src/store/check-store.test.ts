import { frozenInstant, memoryStore } from '@meterstone/core'
import { expect, test, vi } from 'vitest'
import { checkStore, checkStoreArea, STORE_AREAS } from './index.js'
import { WRONG_STORES } from './wrong-stores.fixture.js'

const passed = { ok: true, areas: STORE_AREAS.map((name) => ({ name, status: 'passed' })) }
const never = () => new Promise(() => {})

function harnessWith(methodsFor) {
  const store = memoryStore()
  return { setup: () => ({ store: { ...store, ...methodsFor(store) } }) }
}

test('memoryStore passes, set up and torn down for each area', async () => {
  const teardown = vi.fn()
  expect(await checkStore({ setup: async () => ({ store: memoryStore(), teardown }) })).toEqual(passed)
  expect(teardown).toHaveBeenCalledTimes(STORE_AREAS.length)
})

test('one store can serve every area, and a second run', async () => {
  const harness = harnessWith(() => ({}))
  expect([await checkStore(harness), await checkStore(harness)]).toEqual([passed, passed])
})

test('a store that is sometimes busy is asked again', async () => {
  let calls = 0
  const isBusy = () => calls++ % 3 === 0
  const harness = harnessWith((store) => ({
    record: async (events) => (isBusy() ? events.map(() => ({ status: 'busy' })) : store.record(events)),
    correct: async (correction) => (isBusy() ? { status: 'busy' } : store.correct(correction)),
  }))
  expect(await checkStore(harness)).toEqual(passed)
})

test.each(WRONG_STORES)('%s fails a store that %s', async (name, _, methodsFor) => {
  expect(await checkStoreArea(harnessWith(methodsFor), name)).toEqual({
    name,
    status: 'failed',
    message: expect.stringMatching(/The store answered .* and should have answered /),
  })
})

test('every area has a wrong store, and one failure fails the suite', async () => {
  expect(WRONG_STORES.map(([name]) => name)).toEqual(STORE_AREAS)
  const { ok, areas } = await checkStore(harnessWith(() => ({ forget: async () => {} })))
  expect([ok, areas.filter(({ status }) => status === 'failed').length]).toEqual([false, 1])
})

test('a store that hangs fails its area, and the clock thaws', async () => {
  const { message } = await checkStoreArea({ ...harnessWith(() => ({ applyHolds: never })), timeoutMs: 20 }, 'lapses')
  expect(message).toContain('applyHolds() did not answer in 20 ms')
  expect(frozenInstant()).toBeNull()
})

test("a store's error is reported with its cause, and the store is torn down", async () => {
  const flush = () => Promise.reject(new Error('Failed query', { cause: new Error('deadlock detected') }))
  const teardown = vi.fn()
  const { message } = await checkStoreArea({ setup: () => ({ store: { flush }, teardown }) }, 'forget')
  expect(message).toMatch(/flush\(\) threw: Failed query.*deadlock detected/)
  expect(teardown).toHaveBeenCalledOnce()
})

test.each([
  [() => Promise.reject(new Error('no database')), 'setup() threw: no database'],
  [never, 'setup() did not finish'],
  [memoryStore, 'must return { store }'],
  [() => ({ store: memoryStore(), teardown: never }), 'teardown() did not finish'],
])("the harness's own fault %# is reported as such", async (setup, problem) => {
  expect((await checkStoreArea({ setup, harnessTimeoutMs: 20 }, 'forget')).message).toContain(problem)
})

test('a bad option or area is refused', async () => {
  await expect(checkStore({ store: memoryStore() })).rejects.toMatchObject({ option: 'setup' })
  await expect(checkStore({ setup: never, timeoutMs: 0 })).rejects.toMatchObject({ option: 'timeoutMs' })
  await expect(checkStoreArea({ setup: never }, 'holds')).rejects.toMatchObject({ option: 'area' })
})
