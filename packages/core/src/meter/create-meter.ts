import { ConfigError, MeterstoneError } from '../errors.js'
import { toPeriod } from '../period/period.js'
import { amountOf, type OptionalQuantity, quantityOrOne, stepsOf } from '../quantity/quantity.js'
import { createCatalog } from './catalog.js'
import { createContext } from './context.js'
import { createLanes } from './lanes.js'
import type { Meter } from './meter.js'
import type { MeterOptions, PlainTenant } from './options.js'
import { freezingPlatform, platformWaitUntil } from './platform.js'
import { HoldLane } from './quota/hold-lane.js'
import { GrantedHold, reserver } from './quota/reserve.js'
import type { Run } from './quota/run.js'
import { quotaRunner } from './quota/with-quota.js'
import { createReader } from './read/reader.js'
import { eventCorrector } from './record/correct.js'
import { createEventWriter } from './record/event-writer.js'
import { eventRecorder } from './record/record.js'
import { FlushSchedule } from './schedule.js'
import { UsageBuffer } from './track/buffer.js'
import { unflushedOf } from './unflushed.js'

/**
 * Makes a meter. It does no I/O until it is used.
 *
 * @example
 * const meter = createMeter({ store: memoryStore(), features: { api_calls: {}, tokens: { limit: 100_000 } } })
 * meter.track('acme', 'api_calls')
 */
export function createMeter<Tenant = PlainTenant, Feature extends string = string>(
  options: MeterOptions<Tenant, Feature>,
): Meter<Tenant, Feature> {
  const context = createContext(options)
  const { store, clock, nowMs } = context
  const catalog = createCatalog(options, nowMs)
  store.declareFeatures?.(Object.keys(options.features))
  const buffer = new UsageBuffer(catalog.featureCount, context.maxBufferedCounters)
  const holdLanes = createLanes(() => new HoldLane(context, buffer, () => schedule.arm()))
  const runs = new Set<Run>()
  const unflushed = unflushedOf(context, buffer, holdLanes.all, runs)
  const schedule: FlushSchedule = new FlushSchedule(context, unflushed)
  const events = createEventWriter(store)
  const reader = createReader(context, catalog, buffer, holdLanes)
  const reserve = reserver(context, catalog, holdLanes)
  const freezesOn = context.waitUntil === undefined ? freezingPlatform() : undefined
  let closed = false

  function whileOpen<Args extends unknown[], Result>(call: (...args: Args) => Promise<Result>): typeof call {
    return (...args) => (closed ? Promise.reject(closedError()) : call(...args))
  }

  function track(tenant: Tenant, name: string, ...given: OptionalQuantity): void {
    if (closed) throw closedError()
    if (freezesOn !== undefined && !platformWaitUntil()) throw freezingError(freezesOn)
    const quantity = quantityOrOne(given)
    const feature = catalog.feature(name)
    const tenantKey = catalog.uncheckedKeyOf(tenant)
    const ms = nowMs()
    const span = catalog.current(tenant, tenantKey, ms)
    const steps = stepsOf(quantity, feature.scale)
    if (steps > 0) buffer.cellFor(feature, tenantKey, span, ms).add(steps, span, ms)
    else {
      const amount = amountOf(quantity, feature.decimals)
      if (amount === 0n) return void catalog.keyOf(tenant)
      buffer.cellFor(feature, tenantKey, span, ms).addAmount(amount, span, ms)
    }
    if (!schedule.armed) schedule.arm()
  }

  async function close(): Promise<void> {
    closed = true
    await unflushed.flush()
    await Promise.all([events, reader, ...holdLanes.all].map((calls) => calls.idle()))
    if (unflushed.owesUsage()) return close()
    schedule.stop()
    const finished = [buffer, ...holdLanes.all].flatMap(({ queue }) => queue.finish() ?? [])
    if (finished.length > 0) await store.forget(finished).catch(context.report.error)
  }

  return {
    clock,
    track,
    record: whileOpen(eventRecorder(context, catalog, events)),
    correct: whileOpen(eventCorrector(catalog, events)),
    reserve: whileOpen(async (tenant: Tenant, name: string, ...quantity: OptionalQuantity) => {
      const answer = await reserve(tenant, name, quantityOrOne(quantity))
      return answer instanceof GrantedHold ? answer.toHold(context.report.error) : answer
    }),
    withQuota: whileOpen(quotaRunner(context, catalog, reserve, runs, () => schedule.watchExit())),
    usage: whileOpen(reader.usage),
    check: whileOpen(reader.check),
    history: whileOpen(reader.history),
    period(tenant, instant) {
      if (closed) throw closedError()
      return toPeriod(catalog.spanAt(tenant, catalog.keyOf(tenant), instant))
    },
    refreshPeriod: whileOpen(async (tenant: Tenant) => {
      // A reservation of nothing opens its counter, and there is no hold to end.
      const ofNothing = (name: string) => reserve(tenant, name, 0, { unlimited: true })
      await unflushed.flush()
      await Promise.all(Object.keys(options.features).map(ofNothing))
    }),
    flush: whileOpen(unflushed.flush),
    close,
  }
}

function closedError(): MeterstoneError {
  return new MeterstoneError('meter_closed', 'This meter is closed. Close it only after the last call')
}

function freezingError(platform: string): ConfigError {
  return new ConfigError(
    'waitUntil',
    `is needed to track on ${platform}, which may stop as soon as it has replied. Pass your platform's, or pass false and await meter.flush() before each reply`,
  )
}
