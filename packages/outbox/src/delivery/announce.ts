import { MeterstoneError } from '@meterstone/core'
import { show } from '@meterstone/core/internal'
import type { OutboxContext } from '../context.js'
import { isParked } from '../item-state.js'
import type { Notable } from './end-claim.js'

/** Tells the host of items that now need a person: an event for each, and one error for each kind. */
export function announce({ report }: OutboxContext, destination: string, items: readonly Notable[]): void {
  for (const { id, tenantKey, state, reason } of items) {
    if (isParked(state)) report.event({ type: 'parked', destination, id, tenantKey, state, reason: reason ?? '' })
    else report.event({ type: 'late', destination, id, tenantKey })
  }
  const parked = items.filter((item) => isParked(item.state))
  const late = items.filter((item) => !isParked(item.state))
  const some = (group: Notable[]): string =>
    `Item ${group[0]?.id}${group.length > 1 ? ` and ${group.length - 1} more` : ''} for ${show(destination)}`
  if (parked[0]) {
    report.error(new MeterstoneError('items_parked', `${some(parked)}: parked for an operator (${parked[0].reason})`))
  }
  if (late[0]) {
    report.error(new MeterstoneError('items_late', `${some(late)}: accepted too late for the period's invoice`))
  }
}
