const MAX_LENGTH = 2000

/**
 * Text from outside, such as a provider's reason, in a form that cannot make a statement fail: bounded, well formed and
 * without NUL.
 *
 * @example
 * storable('a\0b') // 'a\uFFFDb'
 */
export function storable(text: string): string {
  return text.slice(0, MAX_LENGTH).toWellFormed().replaceAll('\0', '\uFFFD')
}
