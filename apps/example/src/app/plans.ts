// Step 1. Plans and customers are yours. Meterstone stores neither: it asks for a limit when it needs one.

/** Tokens for each billing period. `null` is no limit. */
export const PLANS = {
  trial: { tokens: 1500 },
  starter: { tokens: 20_000 },
  team: { tokens: 60_000 },
  enterprise: { tokens: null },
}

export interface Customer {
  id: string
  name: string
  plan: keyof typeof PLANS
  /** Periods are counted from this instant, by the wall clock of `timeZone`. */
  subscribedAt: Date
  timeZone: string
  /** What the billing provider calls this customer. */
  billingAccount: string
}

/** Stands for your customers table. */
export interface Customers {
  byId(id: string): Promise<Customer | undefined>
  byApiKey(apiKey: string): Promise<Customer | undefined>
}
