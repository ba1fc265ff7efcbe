import { createMeter, toAmount, toDecimal } from '@meterstone/core'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { useWorlds } from '../world.fixture.js'
import { leadingDigits } from './leading-digits.js'

const inWorld = useWorlds()
const digitsOf = (decimal: string) => decimal.replace(/\D/g, '').replace(/^0+|0+$/g, '').length

it('takes a part that fits, has the same sign, and leaves less than a unit of its last digit', () =>
  fc.assert(
    fc.property(fc.bigInt(-(10n ** 40n), 10n ** 40n), fc.integer({ min: 1, max: 20 }), (amount, maxDigits) => {
      const part = leadingDigits(toDecimal(amount), maxDigits)
      const rest = amount - toAmount(part)
      expect(digitsOf(part)).toBeLessThanOrEqual(maxDigits)
      expect(rest * amount).toBeGreaterThanOrEqual(0n)
      expect((rest * 10n ** BigInt(maxDigits - 1)) ** 2n).toBeLessThanOrEqual(amount ** 2n)
    }),
  ))

it(
  'stages a sum that is too long to send as several windows, in one drain',
  inWorld(async ({ store, billing }) => {
    const meter = createMeter({ store, features: { usd: { decimals: 12 } } })
    for (const quantity of [1000, 0.000000000001]) meter.track('acme', 'usd', quantity)
    await meter.close()
    const { outbox, provider } = billing({}, { maxDigits: 15 })
    await outbox.drain()
    expect(provider.quantities().sort()).toEqual(['0.000000000001', '1000'])
  }),
)
