import { expect, onTestFinished, test } from 'vitest'
import { type FakeProviderOptions, startFakeProvider } from './fake-provider.js'

async function start(options?: FakeProviderOptions) {
  const fake = await startFakeProvider(options)
  onTestFinished(() => fake.close().catch(() => {}))
  const post = (key: string, body = '{}') =>
    fetch(`${fake.url}/usage?v=1`, { method: 'POST', headers: { 'idempotency-key': key }, body })
  return { ...fake, post, statusOf: async (key: string, body?: string) => (await post(key, body)).status }
}

test('a script holds for one request, and a key is charged once', async () => {
  const fake = await start()
  fake.plan('a', 'rate_limited')
  fake.plan('a', 'retry')
  const statuses = []
  for (const key of ['a', 'b', 'a', 'a', 'a']) statuses.push(await fake.statusOf(key))
  expect(statuses).toEqual([429, 202, 503, 202, 409])
  expect(fake.charged()).toEqual(['b', 'a'])
  expect(fake.requestsFor('b')).toEqual([{ key: 'b', body: '{}' }])
})

test('a lost reply has landed, and a request that made the client throw has not', async () => {
  const fake = await start()
  fake.plan('a', 'uncertain')
  fake.plan('b', 'throws')
  await expect(fake.post('a')).rejects.toThrow()
  await expect(fake.post('b')).rejects.toThrow()
  expect(fake.charged()).toEqual(['a'])
})

test('a request under the wrong key is found by its body', async () => {
  const fake = await start()
  await fake.post('wrong', '{"identifier":"ms_10"}')
  expect(fake.requestsFor('ms_10')).toMatchObject([{ key: 'wrong' }])
  expect(fake.requestsFor('ms_1')).toEqual([])
})

test('a request with several keys stands or falls together', async () => {
  const fake = await start({ keys: ({ body }) => body.split(',') })
  fake.plan('b', 'retry')
  expect(await fake.statusOf('', 'a,b')).toBe(503)
  expect(fake.charged()).toEqual([])
  expect(await fake.statusOf('', 'a,b')).toBe(202)
  expect(fake.charged()).toEqual(['a', 'b'])
})

test("it speaks with the real provider's replies", async () => {
  const fake = await start({ replies: { accepted: ({ method, path }, keys) => Response.json({ method, path, keys }) } })
  expect(await (await fake.post('a')).json()).toEqual({ method: 'POST', path: '/usage?v=1', keys: ['a'] })
})

test('a throw in an option comes out at close', async () => {
  const fake = await start({ keys: ({ body }) => JSON.parse(body) })
  await expect(fake.post('a', 'not JSON')).rejects.toThrow()
  await expect(fake.close()).rejects.toThrow(SyntaxError)
})

test('an unknown scenario or reply is refused', async () => {
  const fake = await start()
  expect(() => fake.plan('a', 'toString' as never)).toThrow('scenario must be one of')
  await expect(start({ replies: { duplicated: () => new Response() } as never })).rejects.toThrow(
    'replies.duplicated is not an option',
  )
})
