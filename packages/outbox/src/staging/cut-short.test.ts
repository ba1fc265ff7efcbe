import { createMeter, subscription } from '@meterstone/core'
import { travel } from '@meterstone/core/testing'
import { describe, expect, it, onTestFinished } from 'vitest'
import { itemsOf, NOW, statusOf, useWorlds, type World } from '../world.fixture.js'

const inWorld = useWorlds()
const at = (time: string) => new Date(`2026-${time}Z`)
const CUT = at('01-20T00:00')

function subscribed({ store }: World, windows = [{ start: at('01-10T00:00'), end: at('02-10T00:00') }]) {
  const periodSource = subscription({ windows: () => windows })
  const meter = createMeter({ store, features: { tokens: {}, calls: {} }, periodSource })
  onTestFinished(meter.close)
  const changePlan = () => windows.splice(0, 1, { ...windows[0], end: CUT }, { start: CUT, end: at('02-20T00:00') })
  return { meter, windows, changePlan }
}

async function endsIn({ db, schema }: World) {
  const rows = await db.execute(
    `select period_end from ${schema}.period_usage where used > 0 order by period_start, feature`,
  )
  return [...(rows.rows ?? rows)].map((row) => new Date(row.period_end))
}

describe.each(['windows', 'events'] as const)('a period that is cut short, in %s mode', (mode) => {
  it.each(['record', 'track', 'reserve', 'refreshPeriod'])('ends for every feature at the next %s', (call) =>
    inWorld(async (world) => {
      const { meter, changePlan } = subscribed(world)
      const { outbox } = world.billing({ mode, graceSeconds: 3600 })
      await Promise.all([
        meter.record('acme', 'tokens', 900, { id: 'a' }),
        meter.record('acme', 'calls', 8, { id: 'a' }),
      ])
      travel(at('01-20T00:01'))
      changePlan()
      await (call === 'record' ? meter.record('acme', 'tokens', 1, { id: 'b' }) : meter[call]('acme', 'tokens', 1))
      await meter.flush()
      await outbox.drain()

      const { counters } = await outbox.reconcile({ destination: 'billing', to: CUT })
      expect(counters.map(({ periodEnd, late }) => [periodEnd, late])).toEqual([
        [CUT, '8'],
        [CUT, '900'],
      ])
      expect((await endsIn(world)).slice(0, 2)).toEqual([CUT, CUT])
      const after = await outbox.reconcile({ destination: 'billing', from: CUT })
      expect(after.counters.every(({ periodStart }) => periodStart >= CUT)).toBe(true)
    })(),
  )

  it(
    'dates inside it the usage that came before the meter heard',
    inWorld(async (world) => {
      const { meter, changePlan } = subscribed(world)
      const { outbox, provider } = world.billing({ mode })
      travel(at('01-20T00:00:05'))
      await meter.record('acme', 'tokens', 1, { id: 'stale' })
      changePlan()
      await meter.record('acme', 'tokens', 10, { id: 'new' })
      await outbox.drain()
      expect(provider.sent().map(({ payload }) => [payload.quantity, payload.timestamp, payload.periodEnd])).toEqual([
        ['1', '2026-01-19T23:59:59.999Z', CUT.toISOString()],
        ['10', '2026-01-20T00:00:05.000Z', '2026-02-20T00:00:00.000Z'],
      ])
    }),
  )

  it(
    'field case "free usage is billed": 241 before a first subscription stay out of its period',
    inWorld(async (world) => {
      const { meter, windows } = subscribed(world, [])
      const { outbox, provider } = world.billing({ mode })
      meter.track('acme', 'tokens', 241)
      travel(at('01-20T00:00:05'))
      meter.track('acme', 'tokens', 1)
      windows.push({ start: CUT, end: at('02-20T00:00') })
      meter.track('acme', 'tokens', 10)
      await meter.flush()
      await outbox.drain()
      const paid = provider.sent().filter(({ payload }) => new Date(payload.timestamp) >= CUT)
      expect([paid.map(({ payload }) => payload.quantity), provider.total()]).toEqual([['10'], 252])
    }),
  )

  it.each([
    [0, false],
    [1, true],
  ])(
    'that was sent usage from after the cut, with %i too many at the provider, needs a person: %s',
    (excess, needsPerson) =>
      inWorld(async (world) => {
        const { meter, changePlan } = subscribed(world)
        async function providerTotal({ periodStart, periodEnd }) {
          const dated = provider.sent().filter(({ payload }) => {
            return periodStart <= new Date(payload.timestamp) && new Date(payload.timestamp) < periodEnd
          })
          return String(
            dated.reduce((sum, { payload }) => sum + Number(payload.quantity), periodEnd > CUT ? excess : 0),
          )
        }
        const { outbox, provider } = world.billing({ mode, graceSeconds: 3600, providerTotal })
        travel(at('01-20T00:00:05'))
        await meter.record('acme', 'tokens', 7, { id: 'stale' })
        await outbox.drain()
        changePlan()
        await meter.record('acme', 'tokens', 10, { id: 'new' })
        await outbox.drain()

        expect((await outbox.reconcile({ destination: 'billing' })).counters).toMatchObject([
          { late: '0', difference: '-7', needsPerson },
          { late: '0', difference: String(7 + excess), needsPerson },
        ])
      })(),
  )

  it(
    'flags as late what was accepted after the cut and before the meter heard, once',
    inWorld(async (world) => {
      const { meter, changePlan } = subscribed(world)
      const { outbox } = world.billing({ mode, graceSeconds: 3600 })
      await meter.record('acme', 'tokens', 1, { id: 'in time' })
      await outbox.drain()
      await meter.record('acme', 'tokens', 20, { id: 'too late' })
      travel(at('01-20T00:00:05'))
      await outbox.drain()
      changePlan()
      await meter.refreshPeriod('acme')
      await outbox.drain()
      const late = (await itemsOf(outbox)).filter((item) => item.late)
      expect(late.map((item) => item.quantity)).toEqual(['20'])

      await outbox.resolve([late[0].id], 'accept', { note: 'Billed by hand' })
      await outbox.drain()
      expect(await statusOf(outbox)).toMatchObject({ late: 0 })
    }),
  )
})

it(
  'is not cut by a late event that a source has forgotten the period of',
  inWorld(async (world) => {
    const { meter, windows } = subscribed(world, [{ start: new Date('2025-12-20'), end: at('01-20T00:00') }])
    await meter.record('acme', 'tokens', 1, { id: 'a' })
    travel(at('01-21T00:00'))
    windows.splice(0, 1, { start: CUT, end: at('02-20T00:00') })
    await meter.record('acme', 'tokens', 1, { id: 'late', occurredAt: NOW })
    expect(await endsIn(world)).toEqual([CUT, CUT])
  }),
)

it(
  'is not cut by the periods of another meter',
  inWorld(async (world) => {
    await subscribed(world).meter.record('acme', 'tokens', 1, { id: 'a' })
    travel(at('02-02T00:00'))
    await world.record('acme', 1, 'calls')
    expect(await endsIn(world)).toEqual([at('02-10T00:00'), at('03-01T00:00')])
  }),
)

it.each(['windows', 'events'] as const)('is not cut for another meter that had the same period, in %s mode', (mode) =>
  inWorld(async (world) => {
    // Until the tenant subscribes, both count by the calendar month.
    const windows = []
    const periodSource = subscription({ windows: () => windows })
    const meter = createMeter({ store: world.store, features: { seats: {}, exports: {} }, periodSource })
    onTestFinished(meter.close)
    const { outbox, provider } = world.billing({ mode, graceSeconds: 3600, features: ['tokens'] })
    await Promise.all([meter.record('acme', 'seats', 1, { id: 'a' }), meter.record('acme', 'exports', 1, { id: 'a' })])
    travel(at('01-25T00:00'))
    windows.push({ start: CUT, end: at('02-20T00:00') })
    await meter.record('acme', 'seats', 1, { id: 'b' })
    await world.record('acme', 7)
    await outbox.drain()

    expect(await endsIn(world)).toEqual([CUT, CUT, at('02-01T00:00'), at('02-20T00:00')])
    expect(provider.sent().map(({ payload }) => payload.timestamp)).toEqual(['2026-01-25T00:00:00.000Z'])
    expect(await statusOf(outbox)).toMatchObject({ late: 0 })
  })(),
)

it.each(['record', 'refreshPeriod'])('is not cut, at a %s, by the later one that an edited cycle left behind', (call) =>
  inWorld(async (world) => {
    const { meter, windows } = subscribed(world)
    const { outbox, provider } = world.billing({ graceSeconds: 3600 })
    await meter.record('acme', 'tokens', 1, { id: 'a' })
    await outbox.drain()
    windows.splice(0, 1, { start: at('01-05T00:00'), end: at('02-05T00:00') })
    if (call === 'refreshPeriod') await meter.refreshPeriod('acme')
    await meter.record('acme', 'tokens', 20, { id: 'b' })
    await outbox.drain()

    expect(await endsIn(world)).toEqual([at('02-05T00:00'), at('02-10T00:00')])
    expect(provider.sent().at(-1)?.payload).toMatchObject({ quantity: '20', timestamp: NOW.toISOString() })
    expect(await statusOf(outbox)).toMatchObject({ late: 0 })
  })(),
)

it(
  'is cut though its first usage comes from a process that has not heard, after the next began',
  inWorld(async (world) => {
    const [knowing, stale] = [subscribed(world), subscribed(world)]
    travel(at('01-20T00:00:05'))
    knowing.changePlan()
    await knowing.meter.record('acme', 'tokens', 1, { id: 'new' })
    await stale.meter.record('acme', 'tokens', 1, { id: 'stale' })
    expect(await endsIn(world)).toEqual([CUT, at('02-20T00:00')])
  }),
)
