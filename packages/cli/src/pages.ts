import type {
  ItemPage,
  ListOptions,
  Outbox,
  ReconciledCounter,
  ReconcileOptions,
  Reconciliation,
} from '@meterstone/outbox'

/** Rows held in memory at once. An item's payload can reach 16 KiB and more. */
export const PAGE_SIZE = 1000

/** Items in sequence order. `limit` is for all pages together. */
export async function* itemPages(outbox: Outbox, options: ListOptions): AsyncGenerator<ItemPage> {
  let { after, limit: wanted = Number.POSITIVE_INFINITY } = options
  do {
    const page = await outbox.list({ ...options, after, limit: Math.min(wanted, PAGE_SIZE) })
    yield page
    after = page.next
    wanted -= page.items.length
  } while (after !== null && wanted > 0)
}

export async function* counterPages(outbox: Outbox, options: ReconcileOptions): AsyncGenerator<ReconciledCounter[]> {
  let after: string | null = null
  do {
    const { counters, next }: Reconciliation = await outbox.reconcile({ ...options, after, limit: PAGE_SIZE })
    yield counters
    after = next
  } while (after !== null)
}
