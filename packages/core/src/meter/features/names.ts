import { ConfigError } from '../../errors.js'
import { show, showKind } from '../../text.js'
import { isKey } from '../input/key.js'

/** With the longest tenant key and event id, this still fits one Postgres index entry. */
export const MAX_NAME_LENGTH = 100
/** Of a feature's dimensions, and of its limits. Each limit may be one more counter for every write. */
export const MAX_NAMES = 8

export function checkName(option: string, name: unknown): void {
  if (isKey(name, MAX_NAME_LENGTH)) return
  throw new ConfigError(option, `must have names of 1 to ${MAX_NAME_LENGTH} characters, not ${show(name)}`)
}

/**
 * A list of dimensions' names, in an order that does not depend on how they were written.
 *
 * @example
 * readNames('features.tokens.dimensions', ['model', 'kind']) // ['kind', 'model']
 */
export function readNames(option: string, names: unknown): string[] {
  if (!Array.isArray(names)) throw new ConfigError(option, `must be a list such as ['model'], not ${showKind(names)}`)
  if (names.length > MAX_NAMES) throw new ConfigError(option, `has ${names.length} names, but takes up to ${MAX_NAMES}`)
  for (const [index, name] of names.entries()) {
    checkName(option, name)
    if (names.indexOf(name) < index) throw new ConfigError(option, `has ${show(name)} twice`)
  }
  return names.toSorted()
}
