import { ConfigError } from '@meterstone/core'
import { checkOptions, numberOption, show } from '@meterstone/core/internal'
import { list as listOf, type SQL, sql } from '@meterstone/postgres/internal'
import { checkChoice } from '../destination.js'
import { firstRows } from '../fragments.js'
import { ITEM_STATES, type ItemState } from '../item-state.js'
import type { Desk } from './desk.js'
import { seqsInState } from './in-state.js'
import { isItemId, tenantOption } from './input.js'
import { readItems, type StoredItem } from './read-items.js'

const MAX_LIMIT = 10_000

/** Which items `list` gives. Each filter is optional. */
export interface ListOptions {
  destination?: string | undefined
  /** `late` is the accepted items that came too late for their invoice. */
  state?: ItemState | 'late' | undefined
  tenantKey?: string | undefined
  /** The `next` of the page before. */
  after?: string | null | undefined
  /** 100 by default, and at most 10,000. */
  limit?: number | undefined
}

/** A page of items, in sequence order. `next` is null on the last. */
export interface ItemPage {
  items: StoredItem[]
  next: string | null
}

export async function list(desk: Desk, options: ListOptions = {}): Promise<ItemPage> {
  checkOptions('options', options, ['destination', 'state', 'tenantKey', 'after', 'limit'])
  const { destination, state } = options
  const after = options.after ?? '0'
  const limit = numberOption('limit', options.limit ?? 100, { whole: true, max: MAX_LIMIT })
  const tenantKey = tenantOption(options.tenantKey)
  if (state !== undefined) checkChoice('state', state, [...ITEM_STATES, 'late'])
  if (!isItemId(after)) throw new ConfigError('after', `must be the next of an earlier page, not ${show(after)}`)
  const destinations = destination === undefined ? await desk.stored() : [await desk.find(destination)]

  const ids = destinations.map(({ id }) => id)
  const items = await readItems(desk.database, matching(desk.database.schema, ids, state, tenantKey, after, limit + 1))
  const page = items.slice(0, limit)
  return { items: page, next: items.length > limit ? (page.at(-1) as StoredItem).id : null }
}

export async function item({ database }: Desk, id: string): Promise<StoredItem | null> {
  const [found] = isItemId(id) ? await readItems(database, sql`select ${id}::bigint`) : []
  return found ?? null
}

/** Each filter has an index that gives its items in order, so a page costs the same however many there are. */
function matching(
  s: SQL,
  destinationIds: number[],
  state: ListOptions['state'],
  tenantKey: string | undefined,
  after: string,
  limit: number,
): SQL {
  const ids = listOf('integer', destinationIds)
  const states = listOf('text', state ? [state] : ITEM_STATES)
  if (tenantKey !== undefined) {
    // The other filters stay outside, where they cannot draw the planner to their own index.
    const tenants = sql`
      select seq, destination_id, state, late from ${s}.items
      where tenant_key = ${tenantKey}::text and seq > ${after}::bigint order by seq`
    return sql`
      select seq from (${firstRows(null, tenants)}) as tenants
      where destination_id = any(${ids}) and ${state === 'late' ? sql`late` : sql`state = any(${states})`}
      limit ${limit}::integer`
  }
  const heads =
    state === 'late'
      ? firstRows(
          limit,
          sql`select seq from ${s}.items where late and destination_id = d and seq > ${after}::bigint order by seq`,
        )
      : seqsInState(s, sql`d`, sql`wanted`, limit, after)
  return sql`
    select seq from unnest(${ids}) as d, unnest(${states}) as wanted, lateral (${heads}) as heads
    order by seq limit ${limit}::integer`
}
