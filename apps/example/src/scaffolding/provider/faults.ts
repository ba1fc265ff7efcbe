import type { Charge } from './books.js'

/** The ways in which the provider can fail. */
export const FAULTS = {
  rate_limit: { label: 'Rate limit', effect: 'Answers 429. The item waits for Retry-After.' },
  outage: { label: 'Outage', effect: 'Answers 503. The item is tried again, ever more slowly.' },
  lost_reply: { label: 'Lost reply', effect: 'Bills, then hangs up. The repeat is not billed again.' },
  garbled_reply: { label: 'Garbled reply', effect: 'Bills, then answers with HTML. That counts as doubt.' },
  rejection: { label: 'Rejection', effect: 'Answers 422. The item is parked for you to settle.' },
}

export type Fault = keyof typeof FAULTS

/** Decides how the provider treats one request. */
export type FaultPlan = (charge: Charge) => Fault | undefined

export const NO_FAULTS: FaultPlan = () => undefined

/** Takes turns, so that each is sure to happen. `undefined` is a turn on which all goes well. */
export function inTurn(turns: readonly (Fault | undefined)[]): FaultPlan {
  let requests = 0
  return () => turns[requests++ % turns.length]
}
