import { InvalidUsageError } from '../errors.js'
import { show } from '../text.js'
import { type Amount, type Decimal, MAX_DECIMALS, ONE, toDecimal } from './decimal.js'

/** How much was used: not negative, and with no more places than its feature declares. */
export type Quantity = number | bigint

/** The quantity of a call in which it may be left out, and is then 1. One that may be `undefined` does not compile. */
export type OptionalQuantity = [] | [quantity: Quantity]

/** What a double holds reliably. Further digits are noise. */
const SIGNIFICANT_DIGITS = 15
/** From here up, the significant digits end before the decimal point, so a fraction would vanish. */
const FRACTION_LIMIT = 1e14
/** Far above any real usage, and far below what Postgres's `numeric` can sum. */
const BIGINT_LIMIT = 10n ** 100n
/** Less than half a unit in the fifteenth digit, even after the rounding of one multiplication. */
const NOISE = 3e-16

/** The exact amount of a quantity, or an `InvalidUsageError`. */
export function amountOf(quantity: unknown, decimals: number): Amount {
  if (typeof quantity !== 'number' && typeof quantity !== 'bigint') throw invalid(quantity, 'not a number or a bigint')
  if (quantity < 0) throw invalid(quantity, 'negative. To take usage back, use correct()')
  if (typeof quantity === 'bigint') {
    if (quantity >= BIGINT_LIMIT) throw invalid(quantity, 'too large: the limit is 100 digits')
    return quantity * ONE
  }
  if (Number.isSafeInteger(quantity)) return BigInt(quantity) * ONE
  if (!Number.isFinite(quantity)) throw invalid(quantity, 'not a finite number')
  if (quantity >= FRACTION_LIMIT) throw invalid(quantity, 'too large to be exact. Pass a bigint')

  const [mantissa = '', exponent] = quantity.toExponential(SIGNIFICANT_DIGITS - 1).split('e')
  const digits = mantissa.replace('.', '').replace(/0+$/, '')
  const places = digits.length - 1 - Number(exponent)
  if (places > decimals) {
    throw invalid(quantity, `finer than the feature's ${decimals} decimals. Round it, or declare more decimals`)
  }
  return BigInt(digits) * 10n ** BigInt(MAX_DECIMALS - places)
}

/** An `undefined` that was passed is a missing figure, and is not taken for 1. */
export function quantityOrOne(given: OptionalQuantity): Quantity {
  return given.length === 0 ? 1 : given[0]
}

/** The same as `amountOf`, as a decimal string. */
export function decimalOf(quantity: unknown, decimals: number): Decimal {
  if (Number.isSafeInteger(quantity) && (quantity as number) >= 0) return String(quantity)
  return toDecimal(amountOf(quantity, decimals))
}

/**
 * The short cut that `track` takes: an everyday quantity as a count of its feature's smallest steps, of which there
 * are `scale` in one. It is -1 where only `amountOf` can tell.
 */
export function stepsOf(quantity: unknown, scale: number): number {
  if (typeof quantity !== 'number') return -1
  const scaled = quantity * scale
  if ((scaled | 0) === scaled) return scaled < 0 ? -1 : scaled
  const steps = Math.round(scaled)
  return steps < FRACTION_LIMIT && Math.abs(scaled - steps) <= steps * NOISE ? steps : -1
}

function invalid(quantity: unknown, problem: string): InvalidUsageError {
  return new InvalidUsageError('quantity', `${show(quantity)} is ${problem}`)
}
