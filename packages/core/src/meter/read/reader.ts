import { formatDay } from '../../clock/day.js'
import { InFlight } from '../../in-flight.js'
import type { Span } from '../../period/period.js'
import { toAmount, toDecimal } from '../../quantity/decimal.js'
import { amountOf, type OptionalQuantity, quantityOrOne } from '../../quantity/quantity.js'
import type { Catalog } from '../catalog.js'
import type { MeterContext } from '../context.js'
import { checkCallOptions } from '../input/call-options.js'
import { daysBetween } from '../input/time.js'
import type { Lanes } from '../lanes.js'
import type { HoldLane } from '../quota/hold-lane.js'
import type { Spool } from '../spool/spool.js'
import type { UsageBuffer } from '../track/buffer.js'
import { missingAmount } from '../write-queue.js'
import { type DayUsage, fits, type Standing, toUsage, type Usage } from './usage.js'

export interface Reader<Tenant> {
  usage(tenant: Tenant, name: string, options?: { at?: Date | undefined }): Promise<Usage>
  check(tenant: Tenant, name: string, ...quantity: OptionalQuantity): Promise<Usage & { allowed: boolean }>
  history(tenant: Tenant, name: string, range: { from: string; to: string }): Promise<DayUsage[]>
  /** Resolves when the reads that are at the store now have been answered. They need the receipts until then. */
  idle(): Promise<unknown>
}

/**
 * Each read notes this process's unflushed usage before it asks the store, and adds only what the store's receipts show
 * it to lack. So usage counts once, wherever its write has got to.
 */
export function createReader<Tenant>(
  { store }: MeterContext,
  catalog: Catalog<Tenant>,
  buffer: UsageBuffer,
  holdLanes: Lanes<HoldLane>,
  spool: Spool,
): Reader<Tenant> {
  const asking = new InFlight()
  const flush = (tenantKey: string) => Promise.all([buffer.flush(), holdLanes.of(tenantKey).flush()])

  function unflushed(name: string, tenantKey: string, periodStart?: number) {
    const lane = holdLanes.of(tenantKey)
    return {
      writers: [buffer.queue.writer, lane.queue.writer],
      tracked: buffer.unflushed(catalog.feature(name), tenantKey, periodStart),
      committed: lane.unflushed(name, tenantKey, periodStart),
    }
  }

  async function read(tenant: Tenant, name: string, at: Date | undefined): Promise<[Standing, Span]> {
    const feature = catalog.feature(name)
    const tenantKey = catalog.keyOf(tenant)
    const span = catalog.spanAt(tenant, tenantKey, at)
    const limit = await feature.limitFor(tenant)
    if (spool.mayBeRecovered()) await flush(tenantKey)
    const { writers, tracked, committed } = unflushed(name, tenantKey, span.start)
    const exceptHolds = committed.map(({ increment }) => increment.holdId)
    const stored = await asking.add(
      store.readCounter({ tenantKey, feature: name, periodStart: span.start, writers, exceptHolds }),
    )
    const used =
      toAmount(stored.used) + missingAmount(tracked, stored.seqs[0]) + missingAmount(committed, stored.seqs[1])
    return [{ used, held: toAmount(stored.held), limit }, span]
  }

  return {
    idle: () => asking.idle(),

    async usage(tenant, name, options = {}) {
      checkCallOptions(options, ['at'])
      return toUsage(...(await read(tenant, name, options.at)))
    },

    async check(tenant, name, ...quantity) {
      const amount = amountOf(quantityOrOne(quantity), catalog.feature(name).decimals)
      const [standing, span] = await read(tenant, name, undefined)
      return { ...toUsage(standing, span), allowed: fits(standing, amount) }
    },

    async history(tenant, name, range) {
      checkCallOptions(range, ['from', 'to'])
      const { from, to } = range
      const days = daysBetween(from, to)
      const tenantKey = catalog.keyOf(tenant)
      if (spool.mayBeRecovered()) await flush(tenantKey)
      const { writers, tracked, committed } = unflushed(name, tenantKey)
      const stored = await asking.add(store.readHistory({ tenantKey, feature: name, from, to, writers }))
      for (const [index, usage] of [tracked, committed].entries()) {
        for (const part of usage) {
          const day = formatDay(part.at)
          const total = toAmount(stored.days.get(day) ?? '0') + missingAmount([part], stored.seqs[index])
          stored.days.set(day, toDecimal(total))
        }
      }
      return days.map((day) => {
        const exact = stored.days.get(day) ?? '0'
        return { day, used: Number(exact), exact }
      })
    },
  }
}
