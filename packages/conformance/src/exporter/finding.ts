import type { Outcome } from '@meterstone/exporter-kit'

type Status = Outcome['status']

/** The harness cannot act out, or cannot see, what an area needs. */
export class Unsupported extends Error {}

/** The parts of a failure's message. */
export interface Finding {
  when: string
  did: string
  should: string
  cost: string
}

/** Fails the area, saying what the adapter did, what it should have done, and what that would cost. */
export function fail({ when, did, should, cost }: Finding): never {
  throw new Error(`When ${when}, the adapter ${did}. It should have ${should}. In production, ${cost}.`)
}

const NEVER_BILLED = 'usage that the provider may not have would be marked as delivered, and never billed'
const REISSUED = 'an operator would reissue usage that the provider may have, and the customer would pay twice'
const NEVER_SETTLED = 'usage that is already billed would be sent again and again, and then be left to an operator'
const NEVER_SHOWN = 'an item that can never land would be sent again and again, and nobody would learn why'

/** What each wrong answer costs, by the right one. */
const COSTS: { [Right in Status]: Record<Exclude<Status, Right>, string> } = {
  accepted: { rejected: REISSUED, retry: NEVER_SETTLED, uncertain: NEVER_SETTLED },
  rejected: { accepted: NEVER_BILLED, retry: NEVER_SHOWN, uncertain: NEVER_SHOWN },
  retry: {
    accepted: NEVER_BILLED,
    rejected: 'good usage would be parked, and reissuing it under a fresh identifier could charge the customer twice',
    uncertain: "the provider's delay would be ignored, and an operator could not tell a refusal from a lost reply",
  },
  uncertain: {
    accepted: NEVER_BILLED,
    rejected: REISSUED,
    retry: 'an operator would take the item for refused when it may be billed, and could bill it again',
  },
}

/** Fails the area unless an outcome has the right status. */
export function expectStatus(outcome: Outcome, right: Status, when: string): void {
  if (outcome.status === right) return
  const cost = (COSTS[right] as Record<Status, string>)[outcome.status]
  fail({ when, did: `answered ${JSON.stringify(outcome)}`, should: `answered "${right}"`, cost })
}
