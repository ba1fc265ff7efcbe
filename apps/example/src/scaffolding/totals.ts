import type { ApiMeter, Feature } from '../app/meter.js'
import type { Customer } from '../app/plans.js'
import { COMPANIES } from './customers.js'
import type { World } from './world.js'

export const DAY_MS = 86_400_000
/** More than a run and its seeded history cover. */
const DAYS_BACK = 90

interface Comparison {
  counted: number
  billed: number
}

export interface Totals extends Record<Feature, Comparison> {
  name: string
}

/** Sums days and not the current period, which may have turned over since the run began. */
export async function countedEver(meter: ApiMeter, customer: Customer, feature: Feature): Promise<number> {
  const day = (offset: number): string =>
    new Date(meter.clock.now().getTime() + offset * DAY_MS).toISOString().slice(0, 10)
  const days = await meter.history(customer, feature, { from: day(-DAYS_BACK), to: day(2) })
  return days.reduce((sum, { used }) => sum + used, 0)
}

/** For each customer, what the meter counted and what the provider's own books say. */
export function readTotals({ meter, provider }: World): Promise<Totals[]> {
  return Promise.all(
    COMPANIES.map(async (company) => {
      const compare = async (feature: Feature): Promise<Comparison> => ({
        counted: await countedEver(meter, company, feature),
        billed: Number(provider.books.total({ account: company.billingAccount, metric: feature })),
      })
      return { name: company.name, requests: await compare('requests'), tokens: await compare('tokens') }
    }),
  )
}
