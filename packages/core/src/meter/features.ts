import { ConfigError } from '../errors.js'
import { isPlainObject } from '../json.js'
import { checkOptions, numberOption } from '../options.js'
import { type Amount, MAX_DECIMALS } from '../quantity/decimal.js'
import { amountOf, type Quantity } from '../quantity/quantity.js'
import { messageOf, show } from '../text.js'
import { isKey } from './input/key.js'

/** With the longest tenant key and event id, this still fits one Postgres index entry. */
export const MAX_NAME_LENGTH = 100

/** The most that a tenant may use in a period. Null allows everything. */
export type Limit = Quantity | null

/** One thing that is metered. */
export interface FeatureOptions<Tenant> {
  /** Null by default. */
  limit?: Limit | ((tenant: Tenant) => Limit | PromiseLike<Limit>)
  /** How many decimal places a quantity may have, up to 12. By default it is whole. */
  decimals?: number
}

export interface Feature<Tenant = never> {
  readonly name: string
  /** Its position among the meter's features. */
  readonly index: number
  readonly decimals: number
  /** 10 to the power of `decimals`. */
  readonly scale: number
  readonly limitFor: (tenant: Tenant) => Amount | null | Promise<Amount | null>
}

export function readFeatures<Tenant>(features: Record<string, FeatureOptions<Tenant>>): Map<string, Feature<Tenant>> {
  if (!isPlainObject(features) || Object.keys(features).length === 0) {
    throw new ConfigError('features', 'must be an object with at least one feature, such as { api_calls: {} }')
  }
  return new Map(Object.entries(features).map(([name, options], index) => [name, readFeature(name, index, options)]))
}

function readFeature<Tenant>(name: string, index: number, options: FeatureOptions<Tenant>): Feature<Tenant> {
  if (!isKey(name, MAX_NAME_LENGTH)) {
    throw new ConfigError('features', `must have names of 1 to ${MAX_NAME_LENGTH} characters, not ${show(name)}`)
  }
  const option = `features.${name}`
  checkOptions(option, options, ['limit', 'decimals'])
  const { limit = null, decimals = 0 } = options
  numberOption(`${option}.decimals`, decimals, { min: 0, max: MAX_DECIMALS, whole: true })

  const readLimit = (value: unknown): Amount | null => {
    try {
      return value === null ? null : amountOf(value, decimals)
    } catch (error) {
      throw new ConfigError(`${option}.limit`, `must give a quantity or null, but ${messageOf(error)}`)
    }
  }
  const feature = { name, index, decimals, scale: 10 ** decimals }
  if (typeof limit === 'function') return { ...feature, limitFor: async (tenant) => readLimit(await limit(tenant)) }
  const fixed = readLimit(limit)
  return { ...feature, limitFor: () => fixed }
}
