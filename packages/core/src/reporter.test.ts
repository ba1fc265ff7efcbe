import { afterEach, expect, it, vi } from 'vitest'
import { createReporter } from './reporter.js'

afterEach(() => void vi.restoreAllMocks())

it('prints one safe line to standard error by default', () => {
  const print = vi.spyOn(console, 'error').mockImplementation(() => {})
  createReporter({}).error(new Error('two\nlines\x1b[2J'))
  expect(print.mock.calls).toEqual([['meterstone: two\\u000alines\\u001b[2J']])
})

it('prints both errors when onError itself fails', async () => {
  const print = vi.spyOn(console, 'error').mockImplementation(() => {})
  createReporter({ onError: () => Promise.reject(new Error('logger')) }).error('boom')
  await expect.poll(() => print.mock.calls).toEqual([['meterstone: boom'], ['meterstone: logger']])
})

it('passes a failure of onEvent to onError', async () => {
  const onError = vi.fn()
  createReporter({ onError, onEvent: () => Promise.reject(new Error('metrics')) }).event({})
  await expect.poll(() => onError.mock.calls).toEqual([[new Error('metrics')]])
})
