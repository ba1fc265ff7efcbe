/** Every state of an item. */
export const ITEM_STATES = ['pending', 'sending', 'accepted', 'unconfirmed', 'rejected', 'discarded'] as const

/** Where an item stands. `unconfirmed` and `rejected` items are parked: they wait for an operator. */
export type ItemState = (typeof ITEM_STATES)[number]

export function isParked(state: ItemState): state is 'unconfirmed' | 'rejected' {
  return state === 'unconfirmed' || state === 'rejected'
}

/** The states of an item that is not settled yet. */
export const OPEN_STATES = ['pending', 'sending', 'unconfirmed', 'rejected'] as const

/** The items that wait for an operator: those that are parked, and those that were accepted late. */
export const STUCK_STATES = ['unconfirmed', 'rejected', 'late'] as const
