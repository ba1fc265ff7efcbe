import { expect, test, vi } from 'vitest'
import { ConfigError, InvalidUsageError, MeterstoneError } from './errors.js'

vi.resetModules()
const other = await import('./errors.js')

test('an error belongs to its class and its parents in another copy, and to no sibling', () => {
  const error = new other.ConfigError('store', 'is missing')
  expect(other.ConfigError).not.toBe(ConfigError)
  expect([ConfigError, MeterstoneError, InvalidUsageError].map((type) => error instanceof type)).toEqual([
    true,
    true,
    false,
  ])
  expect(new other.MeterstoneError('invalid_config', 'Wrong') instanceof ConfigError).toBe(false)
})

test("a host's subclass has only its own errors, which belong to its parents whatever their name", () => {
  class PlanError extends other.ConfigError {
    name = 'PlanError'
  }
  const error = new PlanError('plan', 'is unknown')
  expect([error instanceof PlanError, error instanceof ConfigError, error.name]).toEqual([true, true, 'PlanError'])
  expect(new other.ConfigError('plan', 'is unknown') instanceof PlanError).toBe(false)
})

test('nothing that only looks like an error is one', () => {
  const real = new ConfigError('store', 'is missing')
  const alike = [null, undefined, 'ConfigError', { ...real }, Object.assign(new Error(), real), ConfigError.prototype]
  expect(alike.filter((value) => value instanceof ConfigError)).toEqual([])
})

test('an error shows its name, code and fields, and nothing else', () => {
  expect({ ...new ConfigError('store', 'is missing') }).toStrictEqual({
    name: 'ConfigError',
    code: 'invalid_config',
    option: 'store',
  })
})
