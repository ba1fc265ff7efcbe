import { InvalidUsageError } from '../../errors.js'
import { decimalOf } from '../../quantity/quantity.js'
import type { Increment } from '../../store/store.js'
import { showKind } from '../../text.js'
import type { Feature } from '../features/features.js'
import { checkKey } from './key.js'

/** What a write gives, by its feature's aggregation: a quantity, a level, or a value that counts as one. */
export function readWritten(feature: Feature, given: unknown): Pick<Increment, 'quantity' | 'aggregation' | 'value'> {
  const { aggregation } = feature
  if (aggregation === 'unique') return { quantity: '1', aggregation, value: readValue(feature, given) }
  const quantity = decimalOf(given, feature.decimals)
  return aggregation === 'sum' ? { quantity } : { quantity, aggregation, value: quantity }
}

export function readValue({ name }: Feature, given: unknown): string {
  if (typeof given === 'string') return checkKey('value', given)
  throw new InvalidUsageError('value', `must be a string, since ${name} counts unique values, not ${showKind(given)}`)
}
