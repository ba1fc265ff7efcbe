import { InvalidUsageError } from '../../errors.js'
import { isPlainObject } from '../../json.js'
import { show, showKind } from '../../text.js'

const MAX_BYTES = 16 * 1024
const MAX_LEVELS = 8

/** The JSON text of an event's properties. What JSON would change or drop in silence, such as NaN, is refused. */
export function propertiesText(properties: unknown): string | null {
  if (properties === undefined) return null
  if (!isPlainObject(properties)) throw invalid(`must be a JSON object, not ${showKind(properties)}`)
  leastBytes(properties, 1, 0)
  const text = JSON.stringify(properties)
  if (text.length * 3 > MAX_BYTES && new TextEncoder().encode(text).length > MAX_BYTES) throw tooLarge()
  return text
}

/** Adds a lower bound of the value's size to `bytes`, so that a huge value is refused before it is written out. */
function leastBytes(value: unknown, level: number, bytes: number): number {
  let total = bytes + 1 + (typeof value === 'string' ? value.length : 0)
  if (total > MAX_BYTES) throw tooLarge()
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return total
  if (!Array.isArray(value) && !isPlainObject(value)) {
    throw invalid(`must hold only JSON values, not ${value instanceof Date ? 'a Date' : show(value)}`)
  }
  if (level > MAX_LEVELS) throw invalid(`must nest no deeper than ${MAX_LEVELS} levels`)
  if (Array.isArray(value)) {
    for (const element of value) total = leastBytes(element, level + 1, total)
    return total
  }
  for (const key of Object.keys(value)) {
    if (value[key] !== undefined) total = leastBytes(value[key], level + 1, total + key.length)
  }
  return total
}

function tooLarge(): InvalidUsageError {
  return invalid('must be at most 16 KiB of JSON')
}

function invalid(problem: string): InvalidUsageError {
  return new InvalidUsageError('properties', problem)
}
