const SHOWN_LENGTH = 120

// Controls, line separators, and the marks that reorder the text around them.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu

/**
 * Text that is safe on one line of a terminal or a log: control characters become `\uXXXX`.
 *
 * @example
 * printable('acme\x1b[2J') // 'acme\\u001b[2J'
 */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

/**
 * Names a value in an error message: short, printable, and never the inside of an object, which may hold secrets.
 *
 * @example
 * show('5') // '"5"'
 */
export function show(value: unknown): string {
  switch (typeof value) {
    case 'string':
      return printable(JSON.stringify(shorten(value)))
    case 'bigint':
      return BigInt.asIntN(400, value) === value ? `${value}n` : 'a bigint of more than 100 digits'
    case 'function':
      return 'a function'
    case 'object':
      return showObject(value)
    default:
      return printable(String(value))
  }
}

/**
 * Names a value that should have been an object or a function. A string in such a place is often a connection string or
 * an API key, so it is not quoted.
 *
 * @example
 * showKind('postgres://app:secret@localhost/app') // 'a string'
 */
export function showKind(value: unknown): string {
  return typeof value === 'string' ? 'a string' : show(value)
}

/**
 * What a thrown value says, whatever was thrown.
 *
 * @example
 * messageOf(new Error('boom')) // 'boom'
 */
export function messageOf(thrown: unknown): string {
  try {
    if (thrown instanceof Error) return String(thrown.message || (thrown as { code?: unknown }).code || thrown.name)
    return typeof thrown === 'string' ? thrown : show(thrown)
  } catch {
    return 'an unreadable error'
  }
}

function shorten(text: string): string {
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text
}

function showObject(value: object | null): string {
  if (value === null) return 'null'
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? 'an invalid Date' : value.toISOString()
  if (value instanceof Promise) return 'a promise'
  return Array.isArray(value) ? 'an array' : 'an object'
}
