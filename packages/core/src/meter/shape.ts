import type { OptionalQuantity, Quantity } from '../quantity/quantity.js'
import type { Aggregation } from '../store/details.js'
import type { DimensionOptions } from './input/dimensions.js'

/** What the compiler knows of a feature. As it stands here it knows nothing, and every call compiles. */
export interface FeatureShape {
  aggregation: Aggregation
  /** The names of its dimensions. */
  dimension: string
  /** The names of its limits. */
  limit: string
}

export type FeatureShapes = Record<string, FeatureShape>

/** The names of the features that may be sums. */
export type Summed<Shapes extends FeatureShapes> = {
  [Name in keyof Shapes]: 'sum' extends Shapes[Name]['aggregation'] ? Name : never
}[keyof Shapes]

/** What a write gives. It is a table, as a conditional type would refuse a caller that is generic in the feature. */
export type Written<Shape extends FeatureShape> = {
  sum: Quantity
  max: Quantity
  latest: Quantity
  unique: string
}[Shape['aggregation']]

/** The arguments of `track` after the feature. Only a sum has a default. */
export type Tracked<Shape extends FeatureShape> = {
  sum: OptionalQuantity<DimensionOptions<Shape['dimension']>>
  max: [level: Quantity]
  latest: [level: Quantity]
  unique: [value: string]
}[Shape['aggregation']]
