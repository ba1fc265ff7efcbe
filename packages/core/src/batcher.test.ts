import { expect, it } from 'vitest'
import { createBatcher } from './batcher.js'

it('answers each caller from batches of bounded size, in order', async () => {
  const batches: number[][] = []
  const doubler = createBatcher(2, async (numbers: number[]) => {
    batches.push(numbers)
    return numbers.map((n) => n * 2)
  })
  expect(await Promise.all([1, 2, 3].map(doubler.add))).toEqual([2, 4, 6])
  expect(batches).toEqual([[1, 2], [3]])
})

it('fails only the batch that threw, and is idle once all are answered', async () => {
  const echo = createBatcher(1, async (words: string[]) =>
    words[0] === 'bad' ? Promise.reject(new Error('no')) : words,
  )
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
