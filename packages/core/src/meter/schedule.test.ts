import { afterEach, describe, expect, it, vi } from 'vitest'
import { setUp } from './meter.fixture.js'

afterEach(() => void vi.useRealTimers())

it('flushes after 1,000 ms by default', async () => {
  vi.useFakeTimers()
  const { meter, stored } = setUp({ flushIntervalMs: undefined })
  meter.track('acme', 'calls')
  await vi.advanceTimersByTimeAsync(999)
  expect(await stored()).toBe('0')
  await vi.advanceTimersByTimeAsync(1)
  expect(await stored()).toBe('1')
})

it('needs no timer to finish a flush that follows a failed one', async () => {
  vi.useFakeTimers()
  const { meter, network, stored } = setUp()
  meter.track('acme', 'calls')
  network.loseReply('flush')
  await expect(meter.flush()).rejects.toThrow()
  meter.track('acme', 'calls')
  await meter.flush()
  expect(await stored()).toBe('2')
})

describe('under waitUntil', () => {
  function serverless() {
    const pending: Promise<void>[] = []
    return { pending, ...setUp({ waitUntil: (flushed) => pending.push(flushed) }) }
  }

  it("one flush takes a request's usage, and the next request gets its own", async () => {
    const { meter, pending, stored } = serverless()
    meter.track('acme', 'calls')
    meter.track('acme', 'calls')
    await pending[0]
    expect(await stored()).toBe('2')
    meter.track('acme', 'calls')
    await pending[1]
    expect([await stored(), pending.length]).toEqual(['3', 2])
  })

  it('the promise covers a retry', async () => {
    const { meter, network, pending, stored } = serverless()
    network.isDown = true
    meter.track('acme', 'calls')
    await expect.poll(() => network.callsTo('flush').length, { interval: 1 }).toBeGreaterThan(0)
    network.isDown = false
    await pending[0]
    expect(await stored()).toBe('1')
  })

  it('an outage is reported rather than rejected, and the usage goes with the next request', async () => {
    const { meter, network, pending, errors, stored } = serverless()
    network.isDown = true
    meter.track('acme', 'calls')
    await pending[0]
    expect(errors).toMatchObject([{ code: 'flush_failed' }])
    network.isDown = false
    meter.track('acme', 'calls')
    await pending[1]
    expect(await stored()).toBe('2')
  })

  it('a waitUntil that throws is reported, and the usage still counts', async () => {
    const { meter, errors, stored } = setUp({ waitUntil: () => JSON.parse('{') })
    meter.track('acme', 'calls')
    await expect.poll(stored).toBe('1')
    expect(errors).toHaveLength(1)
  })
})

describe('on a platform that freezes', () => {
  afterEach(() => void vi.unstubAllEnvs().unstubAllGlobals())

  it.each<[string | symbol, (invocation: object) => object]>([
    [Symbol.for('@vercel/request-context'), (invocation) => ({ get: () => invocation })],
    [Symbol.for('@next/request-context'), (invocation) => ({ get: () => invocation })],
    ['Netlify', (context) => ({ context })],
    ['EdgeRuntime', (invocation) => invocation],
  ])("each request's usage is flushed under its own waitUntil, from %s", async (name, offer) => {
    vi.stubEnv('AWS_LAMBDA_FUNCTION_NAME', 'api')
    const { meter, stored } = setUp()
    for (const total of ['1', '2']) {
      const invocation = {
        pending: [] as Promise<void>[],
        waitUntil(work: Promise<void>) {
          this.pending.push(work)
        },
      }
      vi.stubGlobal(name, offer(invocation))
      meter.track('acme', 'calls')
      await Promise.all(invocation.pending)
      expect([await stored(), invocation.pending.length]).toEqual([total, 1])
    }
  })

  it.each([
    ['AWS Lambda', () => vi.stubEnv('AWS_LAMBDA_FUNCTION_NAME', 'api')],
    ['Google Cloud', () => vi.stubEnv('FUNCTION_TARGET', 'api')],
    ['edge runtime', () => vi.stubGlobal('navigator', { userAgent: 'Cloudflare-Workers' })],
  ])('track on %s throws until the host has chosen, and record needs no choice', async (platform, enter) => {
    enter()
    const undecided = setUp()
    expect(() => undecided.meter.track('acme', 'calls')).toThrow(platform)
    await undecided.meter.record('acme', 'calls', 5, { id: 'a' })
    expect(await undecided.stored()).toBe('5')

    const { meter, stored } = setUp({ waitUntil: false })
    meter.track('acme', 'calls')
    await meter.flush()
    expect(await stored()).toBe('1')
  })
})
