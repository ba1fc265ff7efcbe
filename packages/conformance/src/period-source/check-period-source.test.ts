import { calendarMonth, daily, spanSource, subscription, weekly } from '@meterstone/core'
import { expect, test } from 'vitest'
import { checkPeriodSource } from './index.js'

const DAY_MS = 86_400_000
const stretch = { from: new Date('2024-01-01'), to: new Date('2025-01-01') }
const window = (start, end) => ({ start: new Date(start), end: new Date(end) })
const byWindows = subscription({ windows: (windows) => windows })
const month = (now) => calendarMonth().current('acme', now)
const mine = (current, containing?) => ({ name: 'mine', current, containing })

function every(lengthMs, ms, shiftMs = 0) {
  const start = Math.floor((ms - shiftMs) / lengthMs) * lengthMs + shiftMs
  return { start, end: start + lengthMs, source: 'mine' }
}

async function failures(source, tenants = ['acme']) {
  const { ok, areas } = await checkPeriodSource({ source, tenants, ...stretch })
  const failed = areas.filter(({ status }) => status === 'failed')
  expect(ok).toBe(failed.length === 0)
  return Object.fromEntries(failed.map(({ name, message }) => [name, message]))
}

test.each([calendarMonth(), daily(), weekly(), weekly({ weekStart: 7 })])('$name passes', async (source) => {
  expect(await checkPeriodSource({ source, tenants: ['acme', 'globex'] })).toEqual({
    ok: true,
    areas: ['valid', 'pure', 'tiling', 'containing'].map((name) => ({ name, status: 'passed' })),
  })
})

test('subscription passes, though its two methods label the months differently', async () => {
  const renewed = [window('2024-01-10', '2024-02-10'), window('2024-02-10', '2024-03-10T00:00:00.500Z')]
  expect(await failures(byWindows, [[], renewed, [...renewed, window('2024-03-20', '2030-01-01')]])).toEqual({})
})

test('a source with one endless period, and no `containing`, passes', async () => {
  expect(await failures(mine(() => ({ ...window(0, 8.64e15), source: 'lifetime' })))).toEqual({})
})

test.each([
  ['ends at 23:59:59.999', (_, now) => ({ ...month(now), end: new Date(month(now).end - 1) }), 'not_containing'],
  [
    'takes months for 30 days',
    (_, now) => ({ ...month(now), end: new Date(+month(now).start + 30 * DAY_MS) }),
    '01-31',
  ],
  ['ignores the instant', () => month(stretch.from), 'not_containing'],
  ['is async', async (_, now) => month(now), 'a promise'],
  ['throws', (tenant) => tenant.plan.period, 'period'],
])('a source that %s fails `valid`', async (_, current, cause) => {
  expect((await failures(mine(current))).valid).toContain(cause)
})

test('a source that is wrong on one day inside a period fails `valid`', async () => {
  const source = mine((_, now) => (now.toISOString().startsWith('2024-02-07') ? undefined : month(now)))
  expect((await failures(source)).valid).toContain('2024-02-07')
})

test('a cache that forgets the tenant fails `pure`', async () => {
  let last = every(DAY_MS, 0)
  const source = spanSource('mine', (shiftMs, ms) => {
    if (ms < last.start || ms >= last.end) last = every(7 * DAY_MS, ms, shiftMs)
    return last
  })
  expect((await failures(source, [0, DAY_MS])).pure).toMatch(/^For tenants\[\d\] at .* and later /)
})

test('a label that changes from call to call fails only `pure`', async () => {
  let calls = 0
  const source = mine((_, now) => ({ ...month(now), source: `call ${calls++}` }))
  expect(Object.keys(await failures(source))).toEqual(['pure'])
})

test.each([
  ['a rolling window', mine((_, now) => ({ ...window(now, +now + 30 * DAY_MS), source: 'rolling' })), 'acme'],
  ['an end a day late', mine((_, now) => ({ ...month(now), end: new Date(+month(now).end + DAY_MS) })), 'acme'],
  ['a window inside another', byWindows, [window('2024-03-03', '2024-03-05'), window('2024-03-01', '2024-04-01')]],
  ['windows that share 1 ms', byWindows, [window(1.71e12, 1.72e12 + 1), window(1.72e12, 1.73e12)]],
])('%s fails only `tiling`', async (_, source, tenant) => {
  expect(await failures(source, [tenant])).toEqual({ tiling: expect.stringContaining('two quotas') })
})

test('a `containing` with other bounds fails only `containing`', async () => {
  const source = mine(calendarMonth().current, daily().containing)
  expect(await failures(source)).toEqual({ containing: expect.stringContaining('late event') })
})

test('periods too short to walk end the check', async () => {
  expect((await failures(spanSource('mine', (_, ms) => every(10, ms)))).valid).toContain('too many periods')
})

test.each([
  [{ source: calendarMonth }, 'source'],
  [{ tenants: [] }, 'tenants'],
  [{ from: '2024-01-01' }, 'from'],
  [{ to: new Date(0) }, 'to'],
  [{ to: new Date(8.64e15) }, 'to'],
  [{ tenant: 'acme' }, 'tenant'],
])('%o is refused', async (wrong, option) => {
  await expect(checkPeriodSource({ source: daily(), tenants: ['acme'], ...wrong })).rejects.toMatchObject({ option })
})
