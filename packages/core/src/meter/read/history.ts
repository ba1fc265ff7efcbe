import { figureOf, NO_FIGURE } from '../../counting/aggregation.js'
import { dayFinder, dayStartsIn } from '../../counting/days.js'
import { Groups } from '../../counting/groups.js'
import { type Decimal, toAmount, toDecimal } from '../../quantity/decimal.js'
import type { Dimensions } from '../../store/details.js'
import type { Catalog } from '../catalog.js'
import type { MeterContext } from '../context.js'
import { checkCallOptions } from '../input/call-options.js'
import { type GivenDimensions, readGrouping } from '../input/dimensions.js'
import { daysBetween } from '../input/time.js'
import { toGroupUsage, withUsage } from './breakdown.js'
import { missingSums, type OwnUsage } from './own-usage.js'

/** The options of `history`: the days from `from` up to but not including `to`, both `YYYY-MM-DD`. */
export interface HistoryOptions<Dimension extends string = string> {
  from: string
  to: string
  /** The IANA name of the zone whose days these are. UTC by default. */
  timeZone?: string | undefined
  /** Values that the usage must have. Null asks for the usage that has none. */
  where?: GivenDimensions<Dimension> | undefined
  /** With this there is a row for each day and combination of these dimensions that has usage. */
  groupBy?: readonly Dimension[] | undefined
}

/** One day of `history`, or one group on that day. */
export interface DayUsage<Group extends string = string> {
  day: string
  used: number
  exact: Decimal
  /** Only with `groupBy`. */
  dimensions?: Dimensions<Group>
}

export function historyReader<Tenant>({ store }: MeterContext, catalog: Catalog<Tenant>, own: OwnUsage) {
  return async (tenant: Tenant, name: string, options: HistoryOptions): Promise<DayUsage[]> => {
    const feature = catalog.feature(name)
    checkCallOptions(options, ['from', 'to', 'timeZone', 'where', 'groupBy'])
    const { from, to, timeZone } = options
    const days = daysBetween(from, to)
    const dayStarts = timeZone === undefined ? undefined : dayStartsIn(timeZone, from, to)
    const grouping = readGrouping(feature, options.groupBy, options.where)
    const tenantKey = catalog.keyOf(tenant)

    // Only the store can tell on which day a value was new, so unflushed values go there first.
    const isUnique = feature.aggregation === 'unique'
    const hasValues = isUnique && missingSums(own.note(feature, tenantKey)).length > 0
    if (hasValues || own.needsFlush([feature], tenantKey)) await own.flush(tenantKey)
    const noted = own.note(feature, tenantKey)
    const query = { tenantKey, feature: name, from, to, dayStarts, ...grouping, writers: own.writersOf(tenantKey) }
    const stored = await own.asking.add(store.readHistory(query))

    const [groups, dayOf] = [new Groups(feature.aggregation, grouping), dayFinder(query)]
    for (const { day, values, used, newestAt } of stored.days) {
      groups.add(values, { amount: toAmount(used), at: newestAt ?? NO_FIGURE.at }, day)
    }
    for (const { increment } of isUnique ? [] : missingSums(noted, stored.seqs)) {
      const day = dayOf(increment.at)
      if (day !== undefined) groups.addUsage(increment.dimensions, figureOf(increment), day)
    }

    if (options.groupBy)
      return withUsage(groups).map((group) => ({ day: group.day, ...toGroupUsage(group, grouping.groupBy) }))
    const used = new Map(groups.all.map(({ day, amount }) => [day, toDecimal(amount)]))
    return days.map((day) => {
      const exact = used.get(day) ?? '0'
      return { day, used: Number(exact), exact }
    })
  }
}
