import { type Decimal, toAmount, toDecimal } from '@meterstone/core'

/**
 * The most of a quantity that `maxDigits` significant digits can say, so never further from zero.
 *
 * @example
 * leadingDigits('1000.000000000001', 15) // '1000'
 */
export function leadingDigits(quantity: Decimal, maxDigits: number): Decimal {
  const amount = toAmount(quantity)
  const excess = String(amount < 0n ? -amount : amount).length - maxDigits
  return excess > 0 ? toDecimal(amount - (amount % 10n ** BigInt(excess))) : quantity
}
