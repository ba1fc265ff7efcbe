import fc from 'fast-check'
import { expect, it } from 'vitest'
import { amountOf, decimalOf } from './quantity.js'

const amounts = fc.tuple(fc.bigInt({ min: 0n, max: 10n ** 100n - 1n }), fc.stringMatching(/^(\d{0,11}[1-9])?$/))

it('a decimal string is exact, however it is padded with zeros', () => {
  fc.assert(
    fc.property(amounts, fc.nat(30), fc.nat(30), ([whole, fraction], before, after) => {
      const padded = `${'0'.repeat(before)}${whole}.${fraction}${'0'.repeat(after + 1)}`
      expect(amountOf(padded, fraction.length)).toBe(BigInt(whole + fraction.padEnd(12, '0')))
      expect(decimalOf(padded, 12)).toBe(fraction ? `${whole}.${fraction}` : `${whole}`)
    }),
  )
})

it('one with a place too many is refused, and never rounded', () => {
  fc.assert(
    fc.property(amounts, ([whole, fraction]) => {
      expect(() => amountOf(`${whole}.${fraction}1`, fraction.length)).toThrow('finer than')
    }),
  )
})

it('a string and a number that are written alike count alike', () => {
  fc.assert(fc.property(fc.nat(), (steps) => amountOf((steps / 1000).toFixed(3), 3) === amountOf(steps / 1000, 3)))
})
