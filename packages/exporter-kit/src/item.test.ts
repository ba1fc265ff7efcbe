import { expect, test } from 'vitest'
import { createItem, parsePayload } from './index.js'

test('a payload is frozen however deep it goes', () => {
  const depth = 20_000
  let level: unknown = parsePayload(
    `{"identifier":"a","none":null,"deep":${'['.repeat(depth)}${']'.repeat(depth)}}`,
  ).deep
  let frozen = 0
  for (; Array.isArray(level) && Object.isFrozen(level); level = level[0]) frozen++
  expect(frozen).toBe(depth)
})

test('test items share no id, reference or identifier', () => {
  const names = [createItem(), createItem()].flatMap((item) => [item.id, item.subjectRef, item.payload.identifier])
  expect(new Set(names).size).toBe(6)
})

test("a test item's body and payload follow each other", () => {
  expect(createItem({ body: '{ "identifier": "a" }' })).toMatchObject({
    body: '{ "identifier": "a" }',
    payload: { identifier: 'a' },
  })
  expect(createItem({ payload: { identifier: 'a', value: 1 } }).body).toBe('{"identifier":"a","value":1}')
  expect(createItem({ payload: { value: 1 } }).payload.identifier).toMatch(/^[\w-]{1,64}$/)
  expect(createItem({ subjectKind: 'correction', tenantKey: 'b' }).payload).toMatchObject({
    tenantKey: 'b',
    quantity: '-1',
  })
})
