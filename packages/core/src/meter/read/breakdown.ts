import { figureOf, NO_FIGURE } from '../../counting/aggregation.js'
import { type Group, Groups } from '../../counting/groups.js'
import { InvalidUsageError } from '../../errors.js'
import { type Decimal, toAmount, toDecimal } from '../../quantity/decimal.js'
import type { Dimensions } from '../../store/details.js'
import { show } from '../../text.js'
import type { Catalog } from '../catalog.js'
import type { MeterContext } from '../context.js'
import { checkSummed } from '../features/features.js'
import { checkCallOptions } from '../input/call-options.js'
import { type GivenDimensions, readGrouping } from '../input/dimensions.js'
import { missingSums, type OwnUsage } from './own-usage.js'

/** The options of `breakdown`. */
export interface BreakdownOptions<Dimension extends string = string, Group extends Dimension = Dimension> {
  /** The dimensions whose values make a group. */
  groupBy: readonly Group[]
  /** Values that the usage must have. Null asks for the usage that has none. */
  where?: GivenDimensions<Dimension> | undefined
  /** An instant in the period to report. Now by default. */
  at?: Date | undefined
  /** How many of the largest groups to give. All by default. */
  limit?: number | undefined
}

/** The usage that has one combination of values. */
export interface GroupUsage<Group extends string = string> {
  dimensions: Dimensions<Group>
  used: number
  exact: Decimal
}

export function breakdownReader<Tenant>({ store }: MeterContext, catalog: Catalog<Tenant>, own: OwnUsage) {
  return async (tenant: Tenant, name: string, options: BreakdownOptions): Promise<GroupUsage[]> => {
    const feature = catalog.feature(name)
    checkSummed(feature, 'broken down')
    checkCallOptions(options, ['groupBy', 'where', 'at', 'limit'])
    const { limit } = options
    if (limit !== undefined && !(Number.isSafeInteger(limit) && limit > 0)) {
      throw new InvalidUsageError('limit', `must be a whole number above 0, not ${show(limit)}`)
    }
    if (options.groupBy === undefined) throw new InvalidUsageError('groupBy', "must be given, such as ['model']")
    const grouping = readGrouping(feature, options.groupBy, options.where)
    const tenantKey = catalog.keyOf(tenant)
    const periodStart = catalog.spanAt(tenant, tenantKey, options.at).start

    if (own.needsFlush([feature], tenantKey)) await own.flush(tenantKey)
    const noted = own.note(feature, tenantKey)
    const query = { tenantKey, feature: name, periodStart, ...grouping, writers: own.writersOf(tenantKey) }
    const stored = await own.asking.add(store.readBreakdown(query))

    const groups = new Groups('sum', grouping)
    for (const { values, used } of stored.groups) groups.add(values, { ...NO_FIGURE, amount: toAmount(used) })
    for (const { increment } of missingSums(noted, stored.seqs)) {
      if (increment.periodStart === periodStart) groups.addUsage(increment.dimensions, figureOf(increment))
    }
    return withUsage(groups)
      .slice(0, limit)
      .map((group) => toGroupUsage(group, grouping.groupBy))
  }
}

/** The groups that are not zero: by day, then the largest first, and then by their values, with null last. */
export function withUsage(groups: Groups): Group[] {
  const compare = <Value extends string | bigint>(a: Value | null, b: Value | null): number =>
    a === b ? 0 : b === null || (a !== null && a < b) ? -1 : 1
  const byValues = (a: Group, b: Group): number =>
    a.values.reduce((order: number, value, index) => order || compare(value, b.values[index] ?? null), 0)
  return groups.all
    .filter(({ amount }) => amount !== 0n)
    .sort((a, b) => compare(a.day, b.day) || compare(b.amount, a.amount) || byValues(a, b))
}

export function toGroupUsage({ values, amount }: Group, groupBy: readonly string[]): GroupUsage {
  const exact = toDecimal(amount)
  const dimensions = Object.fromEntries(groupBy.map((name, index) => [name, values[index] ?? null]))
  return { dimensions, used: Number(exact), exact }
}
