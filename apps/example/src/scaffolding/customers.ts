import type { Customer, Customers } from '../app/plans.js'

export interface Company extends Customer {
  apiKey: string
}

function company(id: string, name: string, plan: Customer['plan'], subscribedAt: string, timeZone = 'UTC'): Company {
  const keys = { apiKey: `demo-${id}`, billingAccount: `acct_${id}` }
  return { id, name, plan, subscribedAt: new Date(subscribedAt), timeZone, ...keys }
}

/** On the smallest plan, so it is the one that runs out. */
export const ACME = company('acme', 'Acme Anvils', 'trial', '2025-03-01T00:00Z')
/** Bills from the 31st, in a zone with daylight saving. */
export const BLUE_KETTLE = company('kettle', 'Blue Kettle Tea', 'starter', '2025-01-31T00:00-05:00', 'America/New_York')
export const COBALT = company('cobalt', 'Cobalt Canoes', 'team', '2025-06-15T00:00+09:00', 'Asia/Tokyo')
export const DUNE = company('dune', 'Dune Almanacs', 'enterprise', '2024-09-01T00:00Z')

export const COMPANIES = [ACME, BLUE_KETTLE, COBALT, DUNE]

export const customers: Customers = {
  byId: async (id) => COMPANIES.find((company) => company.id === id),
  byApiKey: async (apiKey) => COMPANIES.find((company) => company.apiKey === apiKey),
}
