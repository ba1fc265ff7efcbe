import { createMeter, daily } from '@meterstone/core'
import { postgresStore, usageQueries } from '@meterstone/postgres'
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

it.skipIf(!hasServer)('shows levels, groups, limits and the dimensions of items, as text', async () => {
  const { db, outbox, meterstone, json } = await openApp({}, { groupBy: { tokens: ['model', 'typo'] } })
  const limits = { each: { limit: 9000, per: ['kind'], periodSource: daily() } }
  const features = {
    tokens: { dimensions: ['model', 'kind'], limits },
    seats: { aggregation: 'max' },
    stored: { aggregation: 'latest' },
  } as const
  const meter = createMeter({ store: postgresStore(db), features, flushOnExit: false })
  const hostile = 'a=b,"\x1b[2J\x9b'
  for (const [feature, quantity, hour, dimensions] of [
    ['seats', 9, 1],
    ['seats', 4, 2],
    ['stored', 9, 1],
    ['stored', 4, 2],
    ['tokens', 1, 1, { model: hostile, kind: 'in' }],
    ['tokens', 20, 2, { model: 'large', kind: 'in' }],
    ['tokens', 300, 3, { model: 'large' }],
    ['tokens', 4000, 4],
  ]) {
    const occurredAt = new Date(Date.UTC(2024, 0, 5, hour))
    await meter.record('acme', feature, quantity, { id: `e${hour}`, occurredAt, dimensions })
  }
  const rows = async (...args: string[]) =>
    (await json('usage', ...args)).usage.map(({ dimensions, used }) => [dimensions, used])

  expect((await meterstone('usage', '--daily')).stdout).toMatch(
    /seats \(max\) .* 9\n.*stored \(latest\) .* 4\n.* 4321\n$/,
  )
  expect(await rows('--feature', 'tokens', '--group-by', 'model')).toEqual([
    [{ model: hostile }, '1'],
    [{ model: 'large' }, '320'],
    [{ model: null }, '4000'],
  ])
  expect(await rows('acme', 'tokens', '--where', 'model=large', '--where', 'kind=')).toEqual([[{}, '300']])
  expect(await rows('acme', 'tokens', '--where', `model=${hostile}`, '--group-by', 'kind')).toEqual([
    [{ kind: 'in' }, '1'],
  ])
  expect((await json('usage', '--limits')).usage).toMatchObject([
    { limit: 'each', dimensions: { kind: 'in' }, periodEnd: '2024-01-06T00:00:00.000Z', used: '21' },
    { limit: 'each', dimensions: { kind: null }, used: '4300' },
  ])
  expect(await rows('--limits', '--from', '2024-01-06')).toEqual([])

  const queries = usageQueries(postgresStore(db))
  const first = await queries.breakdown({ feature: 'tokens', groupBy: ['model'], limit: 2 })
  expect(await queries.breakdown({ feature: 'tokens', groupBy: ['model'], after: first.next })).toMatchObject({
    groups: [{ used: '4000' }],
    next: null,
  })

  for (const [problem, ...args] of [
    ['needs a feature', '--group-by', 'model'],
    ['no dimension of "tokens"', 'acme', 'tokens', '--where', 'modle=large'],
    ['must be a sum', 'acme', 'seats', '--group-by', 'model'],
    ['cannot be used with', '--daily', '--limits'],
  ]) {
    expect(await meterstone('usage', ...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(problem) })
  }

  await outbox.drain()
  expect(await meterstone('status')).toMatchObject({ code: 2, stdout: expect.stringContaining('by "typo"') })
  for (const args of [['items'], ['usage', 'acme', 'tokens', '--group-by', 'model']])
    expect((await meterstone(...args)).stdout).toContain(String.raw`"model":"a=b,\"\u001b[2J\u009b"`)
})
