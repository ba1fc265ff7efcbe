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
import { Spool } from './spool/spool.js'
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
  const spool = new Spool(context)
  const { identity } = spool
  const buffer = new UsageBuffer(context, catalog.featureCount)
  const trackedFile = spool.fileFor(buffer.queue)
  const holdLanes = createLanes(() => new HoldLane(context, buffer, spool, () => schedule.arm()))
  const runs = new Set<Run>()
  const unflushed = unflushedOf(buffer, holdLanes.all, runs, spool)
  const schedule: FlushSchedule = new FlushSchedule(context, unflushed)
  const events = createEventWriter(store)
  const reader = createReader(context, catalog, buffer, holdLanes, spool)
  const reserve = thenIdentify(reserver(context, catalog, holdLanes))
  const record = eventRecorder(context, catalog, events)
  const freezesOn = context.waitUntil === undefined ? freezingPlatform() : undefined
  let closed = false

  function whileOpen<Args extends unknown[], Result>(call: (...args: Args) => Promise<Result>): typeof call {
    return (...args) => {
      if (closed) return Promise.reject(closedError())
      spool.noteUse()
      return call(...args)
    }
  }

  function thenIdentify<Args extends unknown[], Result>(call: (...args: Args) => Promise<Result>): typeof call {
    return (...args) => identity.learnAfter(call(...args))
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
    const amount = steps > 0 ? undefined : amountOf(quantity, feature.decimals)
    if (amount === 0n) return void catalog.keyOf(tenant)
    const cell = buffer.cellFor(feature, tenantKey, span, ms)
    if (amount === undefined) cell.add(steps, span, ms)
    else cell.addAmount(amount, span, ms)
    trackedFile?.saveAfterTurn(cell)
    if (schedule.armed) return
    schedule.arm()
    // Later, because a store may start its work before it first waits, and `track` does no I/O.
    queueMicrotask(() => {
      spool.noteUse()
      void identity.learn()
    })
  }

  async function close(): Promise<void> {
    const recovered = closed ? undefined : spool.close()
    closed = true
    await Promise.all([unflushed.flush(), recovered])
    await Promise.all([events, reader, ...holdLanes.all].map((calls) => calls.idle()))
    if (unflushed.owesUsage()) return close()
    schedule.stop()
    const finished = [buffer, ...holdLanes.all].flatMap(({ queue }) => queue.finish() ?? [])
    if (finished.length > 0) await store.forget(finished).catch(context.report.error)
  }

  return {
    clock,
    track,
    record: whileOpen((tenant, name, quantity, options) => {
      const recorded = record(tenant, name, quantity, options)
      // A host's transaction may have the only connection.
      return options?.tx === undefined ? identity.learnAfter(recorded) : recorded
    }),
    correct: whileOpen(eventCorrector(catalog, events)),
    reserve: whileOpen(async (tenant: Tenant, name: string, ...quantity: OptionalQuantity) => {
      const answer = await reserve(tenant, name, quantityOrOne(quantity))
      return answer instanceof GrantedHold ? answer.toHold(context.report.error) : answer
    }),
    withQuota: whileOpen(quotaRunner(context, catalog, reserve, runs, () => schedule.watchExit())),
    usage: whileOpen(thenIdentify(reader.usage)),
    check: whileOpen(thenIdentify(reader.check)),
    history: whileOpen(thenIdentify(reader.history)),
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
    flush: whileOpen(async () => void (await Promise.all([unflushed.flush(), spool.recover()]))),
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
