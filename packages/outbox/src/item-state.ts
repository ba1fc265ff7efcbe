/** Every state of an item. */
export const ITEM_STATES = ['pending', 'sending', 'accepted', 'unconfirmed', 'rejected', 'discarded'] as const

/** Where an item stands. `unconfirmed` and `rejected` items are parked: they wait for an operator. */
export type ItemState = (typeof ITEM_STATES)[number]

export function isParked(state: ItemState): state is 'unconfirmed' | 'rejected' {
  return state === 'unconfirmed' || state === 'rejected'
}
