import { rejected } from '@meterstone/exporter-kit'
import { hasServer } from '@meterstone/testbed'
import { describe, expect, it } from 'vitest'
import { openApp } from '../command.fixture.js'

async function appWithParkedItems() {
  const app = await openApp({ globex: rejected('unknown customer'), initech: rejected('unknown customer') })
  await app.bill({ acme: 1, globex: 2, initech: 3 })
  const [acme, globex, initech] = await Promise.all(['acme', 'globex', 'initech'].map(app.idOf))
  return { ...app, acme, globex, initech }
}

describe.skipIf(!hasServer)('resolve', () => {
  it('settles one item at once, and keeps the note', async () => {
    const { meterstone, globex } = await appWithParkedItems()
    expect((await meterstone('items', globex)).stdout).toMatch(/actions +accept, resend, reissue, discard/)
    expect((await meterstone('resolve', globex, 'discard', '--note', 'A test account')).code).toBe(0)
    expect((await meterstone('items', globex)).stdout).toMatch(/state +discarded.*discard +A test account/s)
  })

  it('changes several only with --yes', async () => {
    const { json, counts, globex, initech } = await appWithParkedItems()
    for (const which of [
      [globex, initech],
      ['--state', 'rejected'],
    ]) {
      expect(await json('resolve', 'accept', ...which, '--note', 'x')).toMatchObject({ applied: false, items: 2 })
    }
    expect(await counts()).toMatchObject({ accepted: 1, rejected: 2 })
    await json('resolve', 'accept', '--state', 'rejected', '--tenant', 'globex', '--note', 'x', '--yes')
    expect((await json('items', 'rejected')).items).toMatchObject([{ tenantKey: 'initech' }])
  })

  it('changes nothing if one of the ids is unknown or not parked', async () => {
    const { meterstone, counts, acme, globex } = await appWithParkedItems()
    for (const [id, words] of [
      [acme, 'is accepted'],
      ['999', 'no item "999"'],
    ]) {
      const result = await meterstone('resolve', 'discard', globex, id, '--note', 'x', '--yes')
      expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(words) })
    }
    expect(await counts()).toMatchObject({ rejected: 2, discarded: 0 })
  })

  it('leaves out of a resend what the provider refused after accepting', async () => {
    const { json, counts, outbox, acme } = await appWithParkedItems()
    const { identifier } = await outbox.item(acme)
    await outbox.markRejected({ destination: 'billing', identifiers: [identifier], reason: 'no meter' })
    const result = await json('resolve', 'resend', '--state', 'rejected', '--note', 'x', '-y')
    expect(result).toEqual({ applied: true, action: 'resend', items: 2, unsuited: 1 })
    expect(await counts()).toMatchObject({ pending: 2, rejected: 1 })
  })
})
