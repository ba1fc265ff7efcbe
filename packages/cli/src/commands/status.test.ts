import { rejected, retry } from '@meterstone/exporter-kit'
import { hasServer } from '@meterstone/testbed'
import { describe, expect, it } from 'vitest'
import { openApp } from '../command.fixture.js'

describe.skipIf(!hasServer)('status', () => {
  it('exits 2 once an item is parked', async () => {
    const app = await openApp({ globex: rejected('unknown customer') })
    await app.bill({ acme: 5 })
    expect(await app.meterstone('status')).toMatchObject({ code: 0, stdout: expect.stringContaining('Nothing needs') })

    await app.bill({ globex: 7 })
    expect(await app.meterstone('status')).toMatchObject({
      code: 2,
      stdout: expect.stringContaining('1 rejected item'),
    })
    expect(await app.json('status')).toMatchObject({ ...(await app.outbox.status()), needsPerson: true })
  })

  it('says why a tenant is blocked', async () => {
    const app = await openApp({}, { payload: () => Promise.reject(new Error('no customer')) })
    await app.bill({ acme: 5 })
    expect(await app.meterstone('status')).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(/"acme": .*no customer/),
    })
  })

  it('minds a pending item only past --max-wait', async () => {
    const app = await openApp({ acme: retry(3600) })
    await app.bill({ acme: 5 })
    await app.db.execute(`update meterstone.items set staged_at = now() - interval '10 minutes'`)
    const codeOf = async (...args: string[]) => (await app.meterstone('status', ...args)).code
    expect([await codeOf(), await codeOf('--max-wait', '900'), await codeOf('--max-wait', '300')]).toEqual([0, 0, 2])
  })
})
