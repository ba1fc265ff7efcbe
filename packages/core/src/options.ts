import { ConfigError } from './errors.js'
import { printable, show, showKind } from './text.js'

/** Timers overflow past this, and then fire at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1

/**
 * Refuses anything but an object with known keys, so that a misspelt option is not silently ignored.
 *
 * @example
 * checkOptions('retry', { firstSeconds: 2 }, ['firstSeconds', 'maxSeconds'])
 */
export function checkOptions(name: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new ConfigError(name, `must be an object, not ${showKind(options)}`)
  }
  for (const key of Object.keys(options)) {
    if (known.includes(key)) continue
    const option = name === 'options' ? key : `${name}.${key}`
    throw new ConfigError(printable(option), `is not an option. The options are ${known.join(', ')}`)
  }
}

/** The numbers that an option takes. */
interface NumberRange {
  /** The smallest number allowed. Without it, the number must be positive. */
  min?: number
  max?: number
  whole?: boolean
}

/**
 * Returns a numeric option, or throws a `ConfigError` that names it.
 *
 * @example
 * const holdSeconds = numberOption('holdSeconds', options.holdSeconds ?? 300, { min: 60 })
 */
export function numberOption(name: string, value: unknown, { min, max, whole }: NumberRange = {}): number {
  if (typeof value === 'number' && (whole ? Number.isSafeInteger(value) : Number.isFinite(value))) {
    if ((min === undefined ? value > 0 : value >= min) && value <= (max ?? value)) return value
  }
  const range = `${min === undefined ? 'above 0' : `of at least ${min}`}${max === undefined ? '' : ` and at most ${max}`}`
  throw new ConfigError(name, `must be a ${whole ? 'whole ' : ''}number ${range}, not ${show(value)}`)
}

/**
 * Throws a `ConfigError` unless the option is a function or was left out.
 *
 * @example
 * checkOptionalFunction('onError', options.onError)
 */
export function checkOptionalFunction(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'function') {
    throw new ConfigError(name, `must be a function, not ${showKind(value)}`)
  }
}
