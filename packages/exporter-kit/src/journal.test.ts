import { expect, test } from 'vitest'
import { accepted, BatchTooLargeError, createItem, createJournal, type Journal, retry } from './index.js'

async function deliver(journal: Journal, ...refs: string[]) {
  const answers = await journal.deliver(
    refs.map((subjectRef) => createItem({ subjectRef })),
    {} as never,
  )
  return answers.map(({ outcome }) => outcome)
}
const kept = (journal: Journal) =>
  journal
    .deliveries()
    .map(({ subjectRef }) => subjectRef)
    .join('')

test('gives scripted answers in order, malformed ones as they are, and then accepts', async () => {
  const journal = createJournal()
  journal.script('a', retry(5), undefined)
  journal.script('a', 'nonsense')
  journal.script('b')
  expect(await deliver(journal, 'a', 'b', 'a', 'a', 'a')).toEqual([
    retry(5),
    accepted(),
    undefined,
    'nonsense',
    accepted(),
  ])
})

test('throws a scripted error, having kept the whole batch', async () => {
  const journal = createJournal()
  journal.script('a', new Error('boom'))
  await expect(deliver(journal, 'a', 'b')).rejects.toThrow('boom')
  expect(await deliver(journal, 'a')).toEqual([accepted()])
  expect(kept(journal)).toBe('aba')
})

test('keeps the last deliveries and counts the rest', async () => {
  const journal = createJournal({ capacity: 3 })
  const refs = 'abcdefg'
  for (let count = 1; count <= refs.length; count++) {
    await deliver(journal, refs.charAt(count - 1))
    expect([kept(journal), journal.dropped()]).toEqual([refs.slice(0, count).slice(-3), Math.max(0, count - 3)])
  }
})

test('reset forgets deliveries and scripts', async () => {
  const journal = createJournal({ capacity: 1 })
  journal.script('c', retry())
  await deliver(journal, 'a', 'b')
  journal.reset()
  expect([kept(journal), journal.dropped()]).toEqual(['', 0])
  expect(await deliver(journal, 'c')).toEqual([accepted()])
})

test('refuses a batch over the limit that it was given', async () => {
  await expect(deliver(createJournal({ description: { maxBatch: 1 } }), 'a', 'b')).rejects.toThrow(BatchTooLargeError)
})

test.each([
  ['capacity', { capacity: 1.5 }],
  ['size', { size: 1 }],
  ['description.maxBatch', { description: { maxBatch: 0 } }],
  ['description.maxBach', { description: { maxBach: 1 } }],
])('refuses a bad %s', (option, options) => {
  expect(() => createJournal(options as never)).toThrow(expect.objectContaining({ option }))
})
