import { afterEach, expect, it, vi } from 'vitest'
import { durableStore, machine } from './spool.fixture.js'

afterEach(() => void vi.useRealTimers())

it.each(['track', 'usage'])('a living meter learns at a later %s that its database was made again', async (call) => {
  vi.useFakeTimers()
  const [before, after] = [durableStore(), durableStore()]
  let current = before
  const { start, takeForDead, stored } = machine(after)
  const { meter } = start(
    {},
    { ...after, recovery: { ...after.recovery, identify: () => current.recovery.identify() } },
  )
  await meter.usage('acme', 'calls')
  if (call === 'usage') meter.track('acme', 'calls')
  await vi.advanceTimersByTimeAsync(0)

  current = after
  await vi.advanceTimersByTimeAsync(60_000)
  await meter[call]('acme', 'calls')
  await vi.advanceTimersByTimeAsync(0)
  takeForDead()
  const next = start()
  await next.meter.flush()
  expect([await stored(), next.errors]).toEqual(['1', []])
})
