import { ConfigError } from '@meterstone/core'
import { checkOptions, numberOption, show } from '@meterstone/core/internal'
import { firstRows, list as listOf, type SQL, sql } from '@meterstone/postgres/internal'
import { checkChoice } from '../destination.js'
import { ITEM_STATES, type ItemState } from '../item-state.js'
import type { OperatorContext } from './context.js'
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
  /** 100 by default, and at most 10,000. A page of very long bodies ends sooner. */
  limit?: number | undefined
}

/** A page of items, in sequence order. `next` is null on the last. */
export interface ItemPage {
  items: StoredItem[]
  next: string | null
}

export async function list(context: OperatorContext, options: ListOptions = {}): Promise<ItemPage> {
  checkOptions('options', options, ['destination', 'state', 'tenantKey', 'after', 'limit'])
  const { destination, state } = options
  const after = options.after ?? '0'
  const limit = numberOption('limit', options.limit ?? 100, { whole: true, max: MAX_LIMIT })
  const tenantKey = tenantOption(options.tenantKey)
  if (state !== undefined) checkChoice('state', state, [...ITEM_STATES, 'late'])
  if (!isItemId(after)) throw new ConfigError('after', `must be the next of an earlier page, not ${show(after)}`)
  const destinations = destination === undefined ? await context.stored() : [await context.find(destination)]

  const ids = destinations.map(({ id }) => id)
  const seqs = matching(context.database.schema, ids, state, tenantKey, after, limit + 1)
  const { items, more } = await readItems(context.database, seqs, limit)
  return { items, next: more ? (items.at(-1) as StoredItem).id : null }
}

export async function item({ database }: OperatorContext, id: string): Promise<StoredItem | null> {
  if (!isItemId(id)) return null
  const { items } = await readItems(database, sql`select ${id}::bigint`, 1)
  return items[0] ?? null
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
  const states = state ? [state] : ITEM_STATES
  if (tenantKey !== undefined) {
    // The other filters stay outside, where they cannot draw the planner to their own index.
    const tenants = sql`
      select seq, destination_id, state, late from ${s}.items
      where tenant_key = ${tenantKey}::text and seq > ${after}::bigint order by seq`
    return sql`
      select seq from (${firstRows(null, tenants)}) as tenants
      where destination_id = any(${ids}) and ${state === 'late' ? sql`late` : sql`state = any(${listOf('text', states)})`}
      limit ${limit}::integer`
  }
  const heads = states.map((wanted) => sql`(${seqsInState(s, sql`d`, wanted, limit, after)})`)
  return sql`
    select seq from unnest(${ids}) as d, lateral (${sql.join(heads, ' union all ')}) as heads
    order by seq limit ${limit}::integer`
}
