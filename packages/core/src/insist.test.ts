import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { insist } from './insist.js'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

it.each([
  [0, 'done', 1],
  [3, 'done', 4],
  [4, 'failure 4', 4],
])('work that fails %i times ends in %s after %i tries', async (failures, answer, tries) => {
  let tried = 0
  const ended = insist(async () => (++tried <= failures ? Promise.reject(`failure ${tried}`) : 'done')).catch(String)
  await vi.runAllTimersAsync()
  expect([await ended, tried]).toEqual([answer, tries])
})
