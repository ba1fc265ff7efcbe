import { AGGREGATIONS, aggregationOption } from '../../counting/aggregation.js'
import { pick } from '../../counting/groups.js'
import { ConfigError, InvalidUsageError } from '../../errors.js'
import { isPlainObject } from '../../json.js'
import { checkOptions, numberOption } from '../../options.js'
import type { Periods } from '../../period/periods.js'
import { MAX_DECIMALS } from '../../quantity/decimal.js'
import type { Aggregation, Dimensions } from '../../store/details.js'
import { show } from '../../text.js'
import { type FeatureLimit, readLimits } from './limits.js'
import { checkName, readNames } from './names.js'
import type { FeatureOptions } from './options.js'

export interface Feature<Tenant = never> {
  readonly name: string
  /** Its position among the meter's features. */
  readonly index: number
  readonly decimals: number
  /** 10 to the power of `decimals`. */
  readonly scale: number
  readonly aggregation: Aggregation
  /** In the order of their names. */
  readonly dimensions: readonly string[]
  /** Null for each of them. */
  readonly noValues: Dimensions
  readonly limits: readonly FeatureLimit<Tenant>[]
  /** Whether each write is a quantity for one counter and nothing more, so that it has no `Details`. */
  readonly isPlain: boolean
}

export function readFeatures<Tenant>(
  features: Record<string, FeatureOptions<Tenant>>,
  periods: Periods<Tenant>,
): Map<string, Feature<Tenant>> {
  if (!isPlainObject(features) || Object.keys(features).length === 0) {
    throw new ConfigError('features', 'must be an object with at least one feature, such as { api_calls: {} }')
  }
  const entries = Object.entries(features)
  return new Map(entries.map(([name, options], index) => [name, readFeature(name, index, options, periods)]))
}

const INSTEAD = {
  reserved: 'Ask check() whether it fits, and write it with track() or record()',
  corrected: 'Credit the customer at the provider, or report a newer level if it is the latest that counts',
  'broken down': 'Use usage() or history()',
}

/** Refuses a call that only a sum can answer. */
export function checkSummed({ name, aggregation }: Feature, call: keyof typeof INSTEAD): void {
  if (aggregation === 'sum') return
  throw new InvalidUsageError(
    'feature',
    `${show(name)} has the aggregation ${show(aggregation)}, and only a sum can be ${call}. ${INSTEAD[call]}`,
  )
}

function readFeature<Tenant>(
  name: string,
  index: number,
  options: FeatureOptions<Tenant>,
  periods: Periods<Tenant>,
): Feature<Tenant> {
  checkName('features', name)
  const option = `features.${name}`
  checkOptions(option, options, ['limit', 'limits', 'decimals', 'dimensions', 'aggregation'])
  const { decimals = 0, aggregation = 'sum' } = options
  numberOption(`${option}.decimals`, decimals, { min: 0, max: MAX_DECIMALS, whole: true })
  if (!AGGREGATIONS.includes(aggregation)) {
    const choices = AGGREGATIONS.map(show).join(', ')
    throw new ConfigError(aggregationOption(name), `must be one of ${choices}, not ${show(aggregation)}`)
  }
  const dimensions = readNames(`${option}.dimensions`, options.dimensions ?? [])
  if (aggregation !== 'sum' && dimensions.length > 0) {
    throw new ConfigError(`${option}.dimensions`, `needs a summed feature, and this one is ${show(aggregation)}`)
  }
  if (aggregation === 'unique' && decimals > 0) {
    throw new ConfigError(`${option}.decimals`, 'does not go with a unique feature, which counts whole values')
  }

  const limits = readLimits({ name, decimals, dimensions, aggregation }, options, periods)
  const isPlain = aggregation === 'sum' && dimensions.length === 0 && !limits.some((limit) => limit.hasCounter)
  return {
    name,
    index,
    decimals,
    scale: 10 ** decimals,
    aggregation,
    dimensions,
    noValues: pick(undefined, dimensions),
    limits,
    isPlain,
  }
}
