import type { ItemState, StoredItem } from '@meterstone/outbox'
import { html } from 'hono/html'
import { badge, type Tone } from '../view/blocks.js'
import type { Html } from '../view/text.js'

export const STATES: Record<ItemState | 'late', { tone: Tone; meaning: string }> = {
  pending: { tone: 'plain', meaning: 'Waiting for a worker to send it.' },
  sending: { tone: 'plain', meaning: 'On its way to the provider.' },
  accepted: { tone: 'good', meaning: 'The provider has it.' },
  unconfirmed: { tone: 'warn', meaning: 'The provider may or may not have it. Look its identifier up there first.' },
  rejected: { tone: 'bad', meaning: 'The provider does not have it, and it will not be sent again by itself.' },
  discarded: { tone: 'plain', meaning: 'It will not be sent.' },
  late: { tone: 'warn', meaning: 'Accepted after its invoice had closed. Bill it some other way, then accept it.' },
}

export function stateBadges({ state, late, reissued }: StoredItem): Html {
  return html`${badge(state, STATES[state].tone)} ${late && badge('late', STATES.late.tone)}${reissued && badge('reissued')}`
}
