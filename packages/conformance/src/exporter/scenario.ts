import type { Outcome } from '@meterstone/exporter-kit'

/** For each scenario: what the provider does, in words for a failure's message, and the right answer to it. */
export const SCENARIOS = {
  accepted: { when: 'the provider took the item', status: 'accepted' },
  accepted_with_ref: { when: 'the provider took the item and gave a reference', status: 'accepted' },
  retry: { when: 'the provider had a passing failure', status: 'retry' },
  uncertain: { when: "the provider's reply was lost", status: 'uncertain' },
  rejected: { when: 'the provider refused the item for good', status: 'rejected' },
  rate_limited: { when: 'the provider applied its rate limit', status: 'retry' },
  malformed: { when: 'the provider sent a success that could not be read', status: 'uncertain' },
  unknown_status: { when: 'the provider sent a status that it does not document', status: 'uncertain' },
  throws: { when: 'the client threw', status: 'uncertain' },
} as const satisfies Record<string, { when: string; status: Outcome['status'] }>

/** What a provider is scripted to do at an item's next delivery. */
export type Scenario = keyof typeof SCENARIOS
