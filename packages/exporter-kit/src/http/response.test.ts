import { expect, test } from 'vitest'
import { accepted, outcomeOfResponse, outcomeOfStatus, type ReplyReader, retry } from '../index.js'

const read: ReplyReader = ({ id, error }) => {
  if (error === 'duplicate') return accepted()
  return typeof id === 'string' ? accepted(id) : undefined
}

test('only six statuses are final', () => {
  const all = Array.from({ length: 1000 }, (_, status) => status)
  const giving = (outcome: string) => all.filter((status) => outcomeOfStatus(status).status === outcome)
  expect(giving('accepted')).toEqual([200, 201, 202, 204])
  expect(giving('rejected')).toEqual([400, 422])
  expect(giving('retry')).toEqual(expect.arrayContaining([401, 403, 404, 408, 409, 413, 429, 500, 504, 599]))
  expect(giving('uncertain')).toEqual(expect.arrayContaining([0, 207, 299, 302, 418, 600]))
})

test.each([
  [200, '{"id":"evt_1"}', 'accepted'],
  [202, '', 'accepted'],
  [204, null, 'accepted'],
  [400, '{"error":"duplicate"}', 'accepted'],
  [200, '', 'uncertain'],
  [200, '{"id":', 'uncertain'],
  [200, 'null', 'uncertain'],
  [200, '{"ok":false}', 'uncertain'],
  [202, '<html>', 'uncertain'],
  [400, '<html>', 'uncertain'],
  [400, '{"error":"bad"}', 'rejected'],
  [502, '<html>', 'retry'],
  [401, '{"error":"bad"}', 'retry'],
])('a %d with the body %j is %s', async (status, body, expected) => {
  expect((await outcomeOfResponse(new Response(body, { status }), read)).status).toBe(expected)
})

test("a delay is measured by the provider's clock", async () => {
  const headers = { date: 'Mon, 01 Jan 2001 00:00:00 GMT', 'retry-after': 'Mon, 01 Jan 2001 00:00:09 GMT' }
  expect(await outcomeOfResponse(new Response('', { status: 429, headers }), read)).toEqual(retry(9, 'HTTP 429'))
})

test('a body that breaks off, or a reader that throws, is uncertain', async () => {
  const broken = new Response(new ReadableStream({ pull: (stream) => stream.error(new Error('reset')) }))
  expect(await outcomeOfResponse(broken, read)).toMatchObject({
    status: 'uncertain',
    detail: expect.stringContaining('reset'),
  })
  expect((await outcomeOfResponse(Response.json({}), () => JSON.parse('{'))).status).toBe('uncertain')
})
