import type { PeriodSource } from '../../period/period.js'
import type { Quantity } from '../../quantity/quantity.js'
import type { Aggregation, Dimensions } from '../../store/details.js'

/** The most that a tenant may use in a period. Null allows everything. */
export type Limit = Quantity | null

/** One of a feature's limits. */
export interface LimitOptions<Tenant, Dimension extends string = string, Per extends string = Dimension> {
  /** A function is given the values of the dimensions in `per`. */
  limit: Limit | ((tenant: Tenant, dimensions: Dimensions<Per>) => Limit | PromiseLike<Limit>)
  /** When it starts afresh. The meter's by default. */
  periodSource?: PeriodSource<NoInfer<Tenant>>
  /** Each combination of these dimensions' values has the whole limit to itself. */
  per?: readonly Dimension[]
}

/** One thing that is metered. */
export interface FeatureOptions<Tenant> {
  /** Short for a limit named `default`. */
  limit?: Limit | ((tenant: Tenant) => Limit | PromiseLike<Limit>)
  /** Up to 8 limits, by name. A reservation has to fit under all of them. */
  limits?: Readonly<Record<string, LimitOptions<Tenant>>>
  /** How many decimal places a quantity may have, up to 12. By default it is whole. */
  decimals?: number
  /** Up to 8 names by which its usage is told apart, such as `model`. */
  dimensions?: readonly string[]
  /** `sum` by default. */
  aggregation?: Aggregation
}
