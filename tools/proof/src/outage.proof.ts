import { createMeter } from '@meterstone/core'
import { travel, withClock } from '@meterstone/core/testing'
import { accepted, type Exporter, retry, uncertain } from '@meterstone/exporter-kit'
import { createOutbox } from '@meterstone/outbox'
import { migrate, postgresStore } from '@meterstone/postgres'
import { hasServer, openDatabase } from '@meterstone/testbed'
import { describe, expect, it, onTestFinished } from 'vitest'

const ITEMS = 10_000
const TENANTS = 200
const STEP_MINUTES = 5
const OUTAGE_MINUTES = 2 * 24 * 60
const FAILURES = { retry: retry(), uncertain: uncertain() }

describe.skipIf(!hasServer)('a provider that is down for two days, with a horizon of one', { timeout: 300_000 }, () => {
  it.for([
    { maxBatch: 1, failure: 'uncertain' },
    { maxBatch: 50, failure: 'retry' },
    { maxBatch: 500, failure: 'uncertain' },
  ] as const)(
    'parks at most one item in a hundred and gets the rest: batches of $maxBatch, answered $failure',
    async ({ maxBatch, failure }, { annotate }) => {
      const { db, close } = await openDatabase()
      onTestFinished(close)
      await migrate(db)
      const store = postgresStore(db)
      const delivered: string[] = []
      let down = true
      const exporter: Exporter = {
        describe: () => ({
          maxBatch,
          idempotencyHorizonSeconds: 86_400,
          timestampWindow: { pastSeconds: 35 * 86_400, futureSeconds: 300 },
          supports: ['usage_window', 'event'],
        }),
        async deliver(items) {
          if (!down) delivered.push(...items.map(({ payload }) => payload.identifier))
          return items.map(({ id }) => ({ id, outcome: down ? FAILURES[failure] : accepted() }))
        },
      }
      const outbox = createOutbox({ store, destinations: { billing: { exporter, mode: 'events' } }, onError() {} })
      const status = async () => (await outbox.status()).destinations.billing
      async function drainFor(minutes: number) {
        for (let passed = 0; passed < minutes; passed += STEP_MINUTES) {
          await outbox.drain()
          travel({ minutes: STEP_MINUTES })
        }
      }

      await withClock(new Date('2026-03-10'), async () => {
        const meter = createMeter({ store, features: { tokens: {} } })
        await Promise.all(
          Array.from({ length: ITEMS }, (_, n) => meter.record(n % TENANTS, 'tokens', 1, { id: `${n}` })),
        )
        await drainFor(OUTAGE_MINUTES)
        expect(await status()).toMatchObject({ accepted: 0 })
        down = false
        await drainFor(30)

        const parked = ITEMS - delivered.length
        await annotate(`${parked} parked`)
        expect(await status()).toMatchObject({
          accepted: delivered.length,
          unconfirmed: parked,
          pending: 0,
          sending: 0,
        })
        expect(new Set(delivered).size).toBe(delivered.length)
        expect(parked).toBeLessThanOrEqual(ITEMS / 100)
      })
    },
  )
})
