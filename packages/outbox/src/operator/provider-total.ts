import { type Decimal, MeterstoneError, toAmount, toDecimal } from '@meterstone/core'
import { messageOf, show } from '@meterstone/core/internal'
import { type Destination, type ProviderTotalQuery, redact } from '@meterstone/exporter-kit'
import { callHost } from '../host-call.js'

const DECIMAL = /^-?\d{1,200}(\.\d{1,12})?$/

/** The provider's side of one counter's books. All three are null where it was not asked, or cannot say. */
export interface ProviderSide {
  providerTotal: Decimal | null
  /** `providerTotal` less `accepted`. */
  difference: Decimal | null
  /** Why asking failed. */
  providerError: string | null
}

export const NOT_ASKED: ProviderSide = { providerTotal: null, difference: null, providerError: null }

export async function askProvider(
  providerTotal: NonNullable<Destination['providerTotal']>,
  counter: Omit<ProviderTotalQuery, 'signal'> & { accepted: Decimal },
  timeoutMs: number,
): Promise<ProviderSide> {
  const { tenantKey, feature, periodStart, periodEnd, dimensions, accepted } = counter
  try {
    const bounds = { periodStart: new Date(periodStart), periodEnd: new Date(periodEnd) }
    const signal = AbortSignal.timeout(Math.ceil(timeoutMs))
    const total: unknown = await callHost('providerTotal', timeoutMs, () =>
      providerTotal({ tenantKey, feature, ...bounds, dimensions, signal }),
    )
    if (total === null) return NOT_ASKED
    if (!DECIMAL.test(String(total))) {
      throw new MeterstoneError('invalid_total', `providerTotal must give a decimal string or null, not ${show(total)}`)
    }
    const amount = toAmount(String(total))
    return { providerTotal: toDecimal(amount), difference: toDecimal(amount - toAmount(accepted)), providerError: null }
  } catch (error) {
    return { ...NOT_ASKED, providerError: redact(messageOf(error)) }
  }
}
