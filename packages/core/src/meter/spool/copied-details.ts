import { isPlainObject } from '../../json.js'
import type { Details, Dimensions, LimitCounter } from '../../store/details.js'
import { MAX_NAME_LENGTH, MAX_NAMES } from '../features/names.js'
import { isKey, MAX_KEY_LENGTH } from '../input/key.js'

export const QUANTITY = /^\d{1,200}(\.\d{1,12})?$/

/** The details in a line that has a sum, or undefined if they are damaged. */
export function copiedDetails({
  dimensions,
  limits,
  aggregation,
  value,
}: Record<string, unknown>): Details | undefined {
  if (dimensions !== undefined && !isDimensions(dimensions)) return undefined
  if (limits !== undefined && !isLimits(limits)) return undefined
  const summed = { ...(dimensions && { dimensions }), ...(limits && { limits }) }
  if (aggregation === undefined) return value === undefined ? summed : undefined
  if (!isKey(value, MAX_KEY_LENGTH) || dimensions || limits) return undefined
  const isLevel = (aggregation === 'max' || aggregation === 'latest') && QUANTITY.test(value)
  return isLevel || aggregation === 'unique' ? { aggregation, value } : undefined
}

function isDimensions(given: unknown): given is Dimensions {
  if (!isPlainObject(given) || Object.keys(given).length > MAX_NAMES) return false
  return Object.entries(given).every(
    ([name, value]) => isKey(name, MAX_NAME_LENGTH) && (value === null || isKey(value, MAX_KEY_LENGTH)),
  )
}

function isLimits(given: unknown): given is LimitCounter[] {
  const isInstant = (ms: unknown): boolean => typeof ms === 'number' && !Number.isNaN(new Date(ms).getTime())
  const isLimit = (limit: unknown): boolean =>
    isPlainObject(limit) &&
    isKey(limit.name, MAX_NAME_LENGTH) &&
    isDimensions(limit.dimensions) &&
    [limit.periodStart, limit.periodEnd].every(isInstant)
  return Array.isArray(given) && given.length <= MAX_NAMES && given.every(isLimit)
}
