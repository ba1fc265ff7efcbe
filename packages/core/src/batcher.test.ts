import { afterEach, expect, it, vi } from 'vitest'
import { Batcher } from './batcher.js'

afterEach(() => void vi.useRealTimers())

const MIB = 2 ** 20
const upTo = (length: number) => Array.from({ length }, (_, index) => index)

/** Doubles numbers. Its first batch waits for `answer`. */
function doubler(options = {}) {
  const batches: number[][] = []
  let answer = () => {}
  const answered = new Promise<void>((resolve) => {
    answer = resolve
  })
  const run = async (numbers: number[]) => {
    batches.push(numbers)
    await answered
    return numbers.map((n) => n * 2)
  }
  return { batcher: new Batcher({ run, ...options }), batches, answer }
}

it.each([
  ['count', 2500, 0, [1000, 1000, 500]],
  ['bytes', 5, MIB, [2, 2, 1]],
  ['bytes, but never to nothing', 2, 3 * MIB, [1, 1]],
])('answers each caller, in order, from batches bounded by %s', async (_, calls, bytes, sizes) => {
  const { batcher, batches, answer } = doubler({ bytesOf: () => bytes })
  answer()
  expect(await Promise.all(upTo(calls).map((n) => batcher.add(n)))).toEqual(upTo(calls).map((n) => n * 2))
  expect(batches.map((batch) => batch.length)).toEqual(sizes)
})

it('fails only the batch that threw, and is idle once all are answered', async () => {
  const echo = new Batcher({
    run: async (words: string[]) => (words[0] === 'bad' ? Promise.reject(new Error('no')) : words),
    bytesOf: () => 2 * MIB,
  })
  const answers: string[] = []
  for (const word of ['bad', 'good']) {
    echo.add(word).then(
      (answer) => answers.push(answer),
      (error) => answers.push(error.message),
    )
  }
  await echo.idle()
  expect(answers).toEqual(['no', 'good'])
})

it.each([
  ['calls', 50_000, 0],
  ['bytes', 64, MIB],
])('refuses at once when it is full of %s, and has room again afterwards', async (_, room, bytes) => {
  const { batcher, answer } = doubler({ bytesOf: () => bytes })
  const taken = upTo(room).map((n) => batcher.add(n))
  await expect(batcher.add(-1)).rejects.toMatchObject({ code: 'queue_full' })
  answer()
  await Promise.all(taken)
  expect(await batcher.add(4)).toBe(8)
})

it('gives each call its own deadline on one timer, and never runs one that was given up', async () => {
  vi.useFakeTimers()
  const givenUp: number[] = []
  const { batcher, batches, answer } = doubler({ onGiveUp: (n: number) => givenUp.push(n) })
  const calls = []
  for (const n of upTo(4)) {
    const startedMs = performance.now()
    calls.push(batcher.add(n).catch((error) => [error.code, performance.now() - startedMs]))
    await vi.advanceTimersByTimeAsync(10_000)
    expect(vi.getTimerCount()).toBe(1)
  }
  answer()
  expect(await Promise.all(calls)).toEqual([['store_failed', 28_000], ['store_failed', 28_000], 4, 6])
  expect({ batches, givenUp }).toEqual({ batches: [[0], [2, 3]], givenUp: [0, 1] })
})
