import { rejected } from '@meterstone/exporter-kit'
import { hasServer } from '@meterstone/testbed'
import { describe, expect, it } from 'vitest'
import { commandOn, HOST, openApp } from '../command.fixture.js'

describe.skipIf(!hasServer)('reconcile', () => {
  it('exits 2 when a counter that it covers needs a person', async () => {
    const app = await openApp({ globex: rejected('unknown customer') })
    await app.bill({ acme: 5, globex: 7 })
    expect((await app.meterstone('reconcile')).code).toBe(2)
    expect((await app.meterstone('reconcile', 'billing', '--tenant', 'acme')).code).toBe(0)
    expect((await app.meterstone('reconcile', '--to', '2020-01-01')).code).toBe(0)
    expect((await app.meterstone('reconcile', 'biling')).code).toBe(1)
    expect(await app.json('reconcile', '--destination', 'billing', '--problems')).toMatchObject({
      counters: [{ destination: 'billing', tenantKey: 'globex', counted: '7', rejected: '7' }],
      needsPerson: true,
    })
  })

  it("compares with the provider's totals through the host's module, whose logs stay out of the report", async () => {
    const app = await openApp()
    await app.bill({ acme: 5 })
    const agreeing = commandOn({ DATABASE_URL: app.url, PROVIDER_TOTAL: '5' })
    expect(await agreeing.json('reconcile', '--module', HOST)).toMatchObject({
      counters: [{ difference: '0' }],
      needsPerson: false,
    })
    const differing = commandOn({ DATABASE_URL: app.url, PROVIDER_TOTAL: '3' })
    expect(await differing.meterstone('reconcile', '--module', HOST)).toEqual({
      code: 2,
      stdout: expect.stringContaining('the provider differs by -2'),
      stderr: expect.stringContaining('asking about acme'),
    })
  })
})
