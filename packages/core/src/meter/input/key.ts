import { InvalidUsageError } from '../../errors.js'
import { show } from '../../text.js'

export const MAX_KEY_LENGTH = 255

/** Whether Postgres can store this as a key, unchanged. Length counts characters, not UTF-16 units. */
export function isKey(text: unknown, maxLength: number): text is string {
  if (typeof text !== 'string' || text === '' || text.length > 2 * maxLength) return false
  return (text.length <= maxLength || [...text].length <= maxLength) && text.isWellFormed() && !text.includes('\0')
}

/** Returns a tenant key, an event id or a value, or throws an `InvalidUsageError`. `name` says which part of `field` it is. */
export function checkKey(field: string, text: unknown, name?: string): string {
  if (isKey(text, MAX_KEY_LENGTH)) return text
  const rule =
    typeof text === 'string' ? `1 to ${MAX_KEY_LENGTH} characters of well-formed Unicode without NUL` : 'a string'
  throw new InvalidUsageError(field, `${name === undefined ? '' : `${show(name)} `}must be ${rule}, not ${show(text)}`)
}

/** A tenant, or what `tenantKey` made of it, as text. `checkKey` has yet to look inside it. */
export function tenantText(key: unknown): string {
  if (typeof key === 'string') return key
  if (Number.isSafeInteger(key) || typeof key === 'bigint') return String(key)
  throw new InvalidUsageError(
    'tenant',
    `must be a string or an integer, or be given one by the tenantKey option, not ${show(key)}`,
  )
}
