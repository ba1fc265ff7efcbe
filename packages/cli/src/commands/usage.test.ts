import { hasServer } from '@meterstone/testbed'
import { expect, it } from 'vitest'
import { openApp } from '../command.fixture.js'

it.skipIf(!hasServer)('shows usage by period and by day, whatever the time zone', async () => {
  const { db, url, meter, meterstone, json } = await openApp()
  await db.execute(`alter database ${new URL(url).pathname.slice(1)} set timezone = 'Pacific/Auckland'`)
  const record = (tenant, feature, quantity, at) =>
    meter.record(tenant, feature, quantity, { id: at, occurredAt: new Date(at) })
  await record('acme', 'gb', 0.1, '2024-01-30T12:00:00Z')
  await record('acme', 'gb', 0.2, '2024-01-31T23:59:59Z')
  await record('acme', 'gb', 4, '2024-02-01T00:00:00Z')
  await record("o'brien", 'tokens', 2n ** 60n, '2024-02-02T00:00:00Z')

  expect((await meterstone('usage')).stdout.split('\n')).toEqual([
    'TENANT   FEATURE  PERIOD START  PERIOD END                 USED',
    'acme     gb       2024-01-01    2024-02-01                  0.3',
    'acme     gb       2024-02-01    2024-03-01                    4',
    "o'brien  tokens   2024-02-01    2024-03-01  1152921504606846976",
    '',
  ])
  const used = async (...args: string[]) => (await json('usage', ...args)).usage.map((row) => row.used)
  expect(await used("o'brien")).toEqual(['1152921504606846976'])
  expect(await used('--tenant', 'acme', '--from', '2024-02-01')).toEqual(['4'])
  expect(await used('--feature', 'gb', '--to', '2024-02-01')).toEqual(['0.3'])
  expect(await used('acme', 'tokens')).toEqual([])
  expect(await json('usage', '--daily', '--from', '2024-01-31', '--to', '2024-02-01')).toEqual({
    usage: [{ tenantKey: 'acme', feature: 'gb', day: '2024-01-31', used: '0.2' }],
  })
})
