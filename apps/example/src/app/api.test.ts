import { once } from 'node:events'
import { memoryStore } from '@meterstone/core'
import { travel, withClock } from '@meterstone/core/testing'
import { StoreError } from '@meterstone/postgres'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ACME, BLUE_KETTLE, customers } from '../scaffolding/customers.js'
import { listen } from '../scaffolding/listen.js'
import { countWords, fictionalModel } from '../scaffolding/model.js'
import { createApi } from './api.js'
import { createApiMeter } from './meter.js'

const PATIENT = { timeout: 20_000 }

/** Makes three tokens, and then waits until it is told how to end. */
function pausingModel() {
  let finish: (error?: Error) => void
  const model = {
    countTokens: countWords,
    async *stream(_prompt, { signal }) {
      signal.throwIfAborted()
      const ended = new Promise((resolve) => {
        finish = resolve
        signal.addEventListener('abort', () => resolve(signal.reason))
      })
      yield* ['one ', 'two ', 'three ']
      const error = await ended
      if (error) throw error
    },
  }
  return { model, finish: (error?: Error) => finish(error) }
}

async function start(model = fictionalModel(0)) {
  const meter = createApiMeter(memoryStore())
  const api = createApi(meter, customers, model)
  const received: Request[] = []
  const server = await listen((request) => {
    received.push(request)
    return api.fetch(request)
  })
  onTestFinished(() => server.close().then(meter.close))
  const post = (body, { apiKey } = ACME, signal = undefined) =>
    fetch(`${server.url}/completions`, {
      method: 'POST',
      headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' },
      body: typeof body === 'string' ? body : JSON.stringify(body),
      signal,
    })
  return { meter, post, received, tokens: () => meter.usage(ACME, 'tokens') }
}

async function readThreeTokens(response: Response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader()
  for (let text = ''; countWords(text) < 3; ) text += (await reader.read()).value
  return reader
}

function silenceErrors() {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => logged.mockRestore())
}

test('holds the estimate while a reply streams, and commits the real count', async () => {
  const { model, finish } = pausingModel()
  const { meter, post, tokens } = await start(model)
  const response = await post({ prompt: 'two words', maxTokens: 500 })
  expect(await tokens()).toMatchObject({ used: 0, held: 502 })

  finish()
  expect(await response.text()).toBe('one two three ')
  expect(await tokens()).toMatchObject({ used: 5, held: 0 })
  expect(await meter.usage(ACME, 'requests')).toMatchObject({ used: 1 })
})

test('counts what an aborted stream used, and frees the rest', async () => {
  const { post, tokens } = await start(pausingModel().model)
  const reader = await readThreeTokens(await post({ prompt: 'two words', maxTokens: 500 }))
  await reader.cancel()
  await expect.poll(tokens, PATIENT).toMatchObject({ used: 5, held: 0 })
})

test('counts what was made before the model failed', async () => {
  silenceErrors()
  const { model, finish } = pausingModel()
  const { post, tokens } = await start(model)
  await readThreeTokens(await post({ prompt: 'two words', maxTokens: 500 }))
  finish(new Error('The model is overloaded'))
  await expect.poll(tokens, PATIENT).toMatchObject({ used: 5, held: 0 })
})

test('frees the hold of a client who left while it was being granted', async () => {
  const { meter, post, received, tokens } = await start(pausingModel().model)
  const client = new AbortController()
  const { reserve } = meter
  vi.spyOn(meter, 'reserve').mockImplementation(async (...request) => {
    client.abort()
    await once(received[0].signal, 'abort')
    return reserve(...request)
  })
  await expect(post({ prompt: 'two words' }, ACME, client.signal)).rejects.toThrow()
  await expect.poll(tokens, PATIENT).toSatisfy(({ used, held }) => used >= 2 && held === 0)
})

test('grants parallel requests no more than the plan', async () => {
  const { post } = await start(pausingModel().model)
  const responses = await Promise.all(Array.from({ length: 10 }, () => post({ prompt: 'hello', maxTokens: 499 })))
  expect(responses.map(({ status }) => status).sort()).toEqual([...Array(3).fill(200), ...Array(7).fill(429)])
})

test.each([
  ['in a short month', '2027-02-10T12:00:00.250Z', '2027-02-28T05:00:00.000Z'],
  ['after the clocks go forward', '2027-03-01T00:00:00.000Z', '2027-03-31T04:00:00.000Z'],
  ['after the clocks go back', '2027-11-30T04:59:59.999Z', '2027-11-30T05:00:00.000Z'],
])('points Retry-After at the end of a period that ends %s', async (_, now, resetsAt) => {
  const { meter, post } = await start()
  await withClock(new Date(now), async () => {
    meter.track(BLUE_KETTLE, 'tokens', 19_990)
    const response = await post({ prompt: 'hello', maxTokens: 10 }, BLUE_KETTLE)
    expect(response.status).toBe(429)
    expect(await response.json()).toEqual({ error: 'quota_exceeded', limit: 20_000, remaining: 10, resetsAt })
    expect(await meter.usage(BLUE_KETTLE, 'requests')).toMatchObject({ used: 0 })

    travel({ seconds: Number(response.headers.get('retry-after')) - 1 })
    expect((await post({ prompt: 'hello', maxTokens: 10 }, BLUE_KETTLE)).status).toBe(429)
    travel({ seconds: 1 })
    expect(await (await post({ prompt: 'hello', maxTokens: 10 }, BLUE_KETTLE)).text()).toMatch(/^\w+ /)
  })
})

test.each([
  [400, '{'],
  [400, 'null'],
  [400, { prompt: ' ' }],
  [400, { prompt: 5 }],
  [400, { prompt: 'hello', maxTokens: 0 }],
  [400, { prompt: 'hello', maxTokens: 1.5 }],
  [400, { prompt: 'hello', maxTokens: '5' }],
  [400, { prompt: 'hello', maxTokens: 1001 }],
  [413, { prompt: 'x'.repeat(20_000) }],
])('answers %i to bad request %#, and counts nothing', async (status, body) => {
  const { post, tokens } = await start()
  expect((await post(body)).status).toBe(status)
  expect(await tokens()).toMatchObject({ used: 0, held: 0 })
})

test('answers 401 to an unknown key', async () => {
  const { post } = await start()
  expect((await post({ prompt: 'hello' }, { ...ACME, apiKey: 'unknown' })).status).toBe(401)
})

test('answers 503 while the database is away', async () => {
  silenceErrors()
  const { meter, post } = await start()
  vi.spyOn(meter, 'reserve').mockRejectedValue(new StoreError(new Error('connect ECONNREFUSED')))
  expect((await post({ prompt: 'hello' })).status).toBe(503)
})
