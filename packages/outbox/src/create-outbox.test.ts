import { ConfigError, memoryStore } from '@meterstone/core'
import { createJournal } from '@meterstone/exporter-kit'
import { postgresStore } from '@meterstone/postgres'
import { describe, expect, it } from 'vitest'
import { createOutbox, type Outbox } from './index.js'

const noIo = () => Promise.reject(new Error('the database was asked'))
const store = postgresStore({ execute: noIo, transaction: noIo })
const exporter = createJournal()
const create = (options: object) => createOutbox({ store, destinations: { billing: { exporter } }, ...options })

describe('createOutbox', () => {
  it.each([
    ['store', { store: memoryStore() }],
    ['store', { store: undefined }],
    ['destinations', { destinations: [{ exporter }] }],
    ['destinations', { destinations: { '': { exporter } } }],
    ['destinations', { destinations: { 'a\0': { exporter } } }],
    ['destinations.billing', { destinations: { billing: null } }],
    ['windowSeconds', { windowSeconds: -1 }],
    ['windowSeconds', { windowSeconds: '60' }],
    ['windowSecond', { windowSecond: 60 }],
    ['takeoverSeconds', { takeoverSeconds: 0 }],
    ['retry.firstSeconds', { retry: { firstSeconds: Number.NaN } }],
    ['retry.maxSeconds', { retry: { firstSeconds: 5, maxSeconds: 1 } }],
    ['deliveryTimeoutMs', { deliveryTimeoutMs: 2 ** 31 }],
    ['payloadTimeoutMs', { payloadTimeoutMs: 0 }],
    ['concurrency', { concurrency: 1.5 }],
    ['clock', { clock: {} }],
    ['onError', { onError: 'log' }],
  ])('names a bad %s', (option, options) => {
    expect(() => create(options)).toThrow(ConfigError)
    expect(() => create(options)).toThrow(option)
  })

  it.each([
    [exporter, 'not an exporter. Pass { exporter }'],
    [Promise.resolve({ exporter }), 'not a promise. Await it first'],
    [{ exporter: { exporter } }, 'a destination. Pass it as the whole destination'],
    [{ exporter: createJournal }, 'a function. Call it'],
  ])('says what to do about a destination of the wrong kind: %#', (billing, message) => {
    expect(() => create({ destinations: { billing } })).toThrow(message)
  })

  it.each([
    ['exporter', {}],
    ['exporter', { ...exporter, describe: () => ({ ...exporter.describe(), maxBatch: 0 }) }],
    ['mode', 'window'],
    ['features', []],
    ['features', 'tokens'],
    ['features', [1]],
    ['payload', {}],
    ['providerTotal', '7'],
    ['startFrom', new Date(0)],
    ['renamedFrom', 'billing'],
    ['graceSeconds', -1],
    ['feature', ['tokens']],
  ])('names a destination’s bad %s', (option, value) => {
    expect(() => create({ destinations: { billing: { exporter, [option]: value } } })).toThrow(
      `destinations.billing.${option}`,
    )
  })

  it.each([
    ['state', 'list', [{ state: 'parked' }]],
    ['limit', 'list', [{ limit: 10_001 }]],
    ['after', 'list', [{ after: '1; select' }]],
    ['tenantKey', 'list', [{ tenantKey: 'a\0' }]],
    ['ids', 'resolve', ['1', 'accept', { note: 'n' }]],
    ['action', 'resolve', [['1'], 'retry', { note: 'n' }]],
    ['note', 'resolve', [['1'], 'accept']],
    ['note', 'resolve', [['1'], 'accept', { note: ' ' }]],
    ['note', 'retire', ['billing', {}]],
    ['reason', 'markRejected', [{ destination: 'billing', identifiers: [] }]],
    ['identifiers', 'markRejected', [{ destination: 'billing', identifiers: 'ms_1', reason: 'r' }]],
    ['destination', 'reconcile', [{}]],
    ['from', 'reconcile', [{ destination: 'billing', from: '2026-02-30' }]],
    ['to', 'reconcile', [{ destination: 'billing', from: '2026-02-01', to: '2026-01-01' }]],
    ['after', 'reconcile', [{ destination: 'billing', after: '{}' }]],
    ['before', 'prune', [{}]],
    ['before', 'prune', [{ before: '2026-01-01T00:00:00' }]],
    ['before', 'prune', [{ before: new Date(Number.NaN) }]],
  ])('refuses a bad %s in %s before it asks the database', async (option, call, args) => {
    const refusal = Reflect.apply(create({})[call as keyof Outbox] as () => unknown, undefined, args)
    await expect(refusal).rejects.toMatchObject({ name: 'ConfigError', message: expect.stringContaining(option) })
  })
})
