import { MeterstoneError } from '@meterstone/core'
import { show } from '@meterstone/core/internal'
import { type ItemState, isParked } from '../item-state.js'

/** Every action of `resolve`. */
export const ACTIONS = ['accept', 'resend', 'reissue', 'discard'] as const

/**
 * What an operator knows of a parked item. `accept`: the provider has it. `resend`: the provider lacks it.
 * `reissue`: its payload was wrong, and the provider lacks it. `discard`: it is not to be billed.
 */
export type Action = (typeof ACTIONS)[number]

export interface Resolvable {
  id: string
  state: ItemState
  late: boolean
  refused: boolean
}

/**
 * The actions that `resolve` takes for an item as it stands.
 *
 * @example
 * const { items } = await outbox.list({ state: 'rejected' })
 * const resendable = items.filter((item) => actionsFor(item).includes('resend'))
 */
export function actionsFor({ state, late, refused }: Omit<Resolvable, 'id'>): Action[] {
  if (!isParked(state)) return late ? ['accept'] : []
  return ACTIONS.filter((action) => !(refused && action === 'resend'))
}

/** Throws unless `action` suits the item of every id. */
export function checkResolvable(ids: readonly string[], items: readonly Resolvable[], action: Action): void {
  const found = new Set(items.map((item) => item.id))
  const unknown = ids.filter((id) => !found.has(id))
  if (unknown.length > 0) throw refusal('unknown_item', unknown, 'no such item')

  const unsuited = items.filter((item) => !actionsFor(item).includes(action))
  const settled = unsuited.filter((item) => !isParked(item.state))
  if (settled[0]) {
    const problem = `${settled[0].state}, and only parked items can be resolved (a late one can be accepted)`
    throw refusal(
      'item_not_parked',
      settled.map((item) => item.id),
      problem,
    )
  }
  if (unsuited.length > 0) {
    const problem = 'refused by the provider, which would take a resend for a repeat. Use reissue'
    throw refusal(
      'resend_refused',
      unsuited.map((item) => item.id),
      problem,
    )
  }
}

function refusal(code: string, ids: string[], problem: string): MeterstoneError {
  const others = ids.length > 1 ? ` and ${ids.length - 1} more` : ''
  return new MeterstoneError(code, `Item ${show(ids[0])}${others}: ${problem}. Nothing was changed`)
}
