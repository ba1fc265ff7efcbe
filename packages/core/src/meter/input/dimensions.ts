import { InvalidUsageError } from '../../errors.js'
import { isPlainObject } from '../../json.js'
import type { Dimensions } from '../../store/details.js'
import type { Grouping } from '../../store/reads.js'
import { show, showKind } from '../../text.js'
import type { Feature } from '../features/features.js'
import { checkCallOptions } from './call-options.js'
import { checkKey } from './key.js'

const OPTIONS = ['dimensions']

/** The values that a call gives. One that is left out, undefined or null is null. */
export type GivenDimensions<Dimension extends string = string> = {
  // An object type without keys would take any.
  readonly [Name in [Dimension] extends [never] ? 'this feature has no dimensions' : Dimension]?:
    | string
    | null
    | undefined
}

/** The options of a call that takes only dimensions. */
export interface DimensionOptions<Dimension extends string = string> {
  dimensions?: GivenDimensions<Dimension> | undefined
}

/** Whose dimensions a call may name: a feature's, or without a name those of all features. */
interface Declared {
  name: string | undefined
  dimensions: readonly string[]
  noValues: Dimensions
}

/** A value for each of a feature's dimensions, laid over those of `base`. It is undefined if the feature has none. */
export function readDimensions(feature: Declared, given: unknown, base?: Dimensions): Dimensions | undefined {
  if (given === undefined && feature.dimensions.length === 0) return undefined
  // Every name is a key of the copy already, so that even `__proto__` is set as one.
  const values = { ...(base ?? feature.noValues) }
  if (given !== undefined) readValues('dimensions', feature, given, values)
  return feature.dimensions.length === 0 ? undefined : values
}

export function dimensionsIn(
  feature: Feature,
  options: DimensionOptions | undefined,
  base?: Dimensions,
): Dimensions | undefined {
  if (options !== undefined) checkCallOptions(options, OPTIONS)
  return readDimensions(feature, options?.dimensions, base)
}

/** In `where`, undefined asks nothing and null asks for the usage that has no value. */
export function readGrouping(feature: Feature, groupBy: unknown = [], where: unknown = {}): Grouping {
  if (!Array.isArray(groupBy)) {
    throw new InvalidUsageError('groupBy', `must be a list of dimensions' names, not ${showKind(groupBy)}`)
  }
  for (const name of groupBy) checkDeclared('groupBy', feature, name)
  return { groupBy: [...new Set(groupBy)], where: { ...readValues('where', feature, where, Object.create(null)) } }
}

/** Sets in `values` those that are not undefined. */
function readValues(
  field: string,
  feature: Declared,
  given: unknown,
  values: Record<string, string | null>,
): Dimensions {
  if (!isPlainObject(given)) throw new InvalidUsageError(field, `must be an object of values, not ${showKind(given)}`)
  for (const name of Object.keys(given)) {
    const value = given[name]
    checkDeclared(field, feature, name)
    if (value !== undefined) values[name] = value === null ? null : checkKey(field, value, name)
  }
  return values
}

function checkDeclared(field: string, { name: feature, dimensions }: Declared, name: unknown): void {
  if (dimensions.includes(name as string)) return
  const declared = dimensions.length === 0 ? 'no dimensions' : `only ${dimensions.join(', ')}`
  throw new InvalidUsageError(
    field,
    `has ${show(name)}, but ${feature === undefined ? 'the meter' : `feature ${feature}`} declares ${declared}`,
  )
}
