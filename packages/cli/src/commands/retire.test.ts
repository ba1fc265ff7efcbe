import { rejected } from '@meterstone/exporter-kit'
import { hasServer } from '@meterstone/testbed'
import { expect, it } from 'vitest'
import { openApp } from '../command.fixture.js'

it.skipIf(!hasServer)('foretells exactly what retiring then does', async () => {
  const { bill, use, counts, meterstone, json } = await openApp({ globex: rejected('unknown customer') })
  await bill({ acme: 5, globex: 7 })
  await use({ acme: 11 })
  const retirement = { destination: 'billing', items: 1, owed: [{ feature: 'tokens', inItems: '7', unstaged: '11' }] }

  expect(await json('retire', 'billing', '--note', 'x')).toEqual({ applied: false, ...retirement })
  expect(await counts()).toMatchObject({ rejected: 1 })
  expect(await json('retire', 'billing', '--note', 'x', '--yes')).toEqual({ applied: true, ...retirement })
  expect(await meterstone('status')).toMatchObject({ code: 0, stdout: expect.stringContaining('billing (retired)') })
  for (const name of ['billing', 'unknown']) expect((await meterstone('retire', name, '--note', 'x')).code).toBe(1)
})
