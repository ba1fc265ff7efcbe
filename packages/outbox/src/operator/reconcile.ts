import { ConfigError, type CounterKey } from '@meterstone/core'
import { checkOptionalFunction, checkOptions, numberOption, show } from '@meterstone/core/internal'
import { foldIncrements } from '@meterstone/postgres/internal'
import { mapInPool } from '../pool.js'
import { type Books, type BooksRow, readBooks } from './books.js'
import type { Desk } from './desk.js'
import { instantOption, tenantOption } from './input.js'
import { askProvider, NOT_ASKED, type ProviderSide } from './provider-total.js'

const PAGE_SIZE = 2000

/** Which counters `reconcile` covers: those whose periods overlap `from` up to but not including `to`. */
export interface ReconcileOptions {
  destination: string
  from?: Date | string | undefined
  to?: Date | string | undefined
  tenantKey?: string | undefined
  /** Whether to call the destination's `providerTotal`, once for each counter. True by default. */
  askProvider?: boolean | undefined
  /** How many counters to cover. All by default. */
  limit?: number | undefined
  /** The `next` of the page before. */
  after?: string | null | undefined
  /** Called with the number of counters done so far. */
  onProgress?: ((counters: number) => void) | undefined
}

/** One counter, as Meterstone and the provider have it. Quantities are decimal strings. */
export interface ReconciledCounter extends Books, ProviderSide {
  tenantKey: string
  feature: string
  periodStart: Date
  periodEnd: Date
  /** Whether something here will not settle by itself. */
  needsPerson: boolean
}

/** The answer of `reconcile`, in order of tenant, feature and period. `next` is null once there are no more. */
export interface Reconciliation {
  counters: ReconciledCounter[]
  next: string | null
}

export async function reconcile(desk: Desk, options: ReconcileOptions): Promise<Reconciliation> {
  checkOptions('options', options, [
    'destination',
    'from',
    'to',
    'tenantKey',
    'askProvider',
    'limit',
    'after',
    'onProgress',
  ])
  checkOptionalFunction('onProgress', options.onProgress)
  const fromMs = options.from === undefined ? undefined : instantOption('from', options.from)
  const toMs = options.to === undefined ? undefined : instantOption('to', options.to)
  if (fromMs !== undefined && toMs !== undefined && toMs < fromMs)
    throw new ConfigError('to', 'must not be before from')
  const limit =
    options.limit === undefined ? Number.POSITIVE_INFINITY : numberOption('limit', options.limit, { whole: true })
  const tenantKey = tenantOption(options.tenantKey)
  let after = readCursor(options.after)
  const destination = await desk.find(options.destination)
  const ours = desk.configured.find(({ name }) => name === destination.name)
  const providerTotal = options.askProvider === false ? undefined : ours?.providerTotal

  await foldIncrements(desk.database)
  const counters: ReconciledCounter[] = []
  for (;;) {
    const size = Math.min(PAGE_SIZE, limit - counters.length)
    const rows = await readBooks(desk.database, { destination, fromMs, toMs, tenantKey, after, limit: size + 1 })
    const page = rows.slice(0, size)
    let done = counters.length
    const reconciled = await mapInPool(page, desk.concurrency, async (row) => {
      const counter = { ...row, periodStart: new Date(row.periodStart), periodEnd: new Date(row.periodEnd) }
      const side = providerTotal ? await askProvider(providerTotal, counter, desk.deliveryTimeoutMs) : NOT_ASKED
      options.onProgress?.(++done)
      const { anyStuck: _anyStuck, blocked: _blocked, ...books } = counter
      return { ...books, ...side, needsPerson: needsPerson(row, side) }
    })
    counters.push(...reconciled)
    after = page.at(-1)
    if (rows.length <= size || !after) return { counters, next: null }
    if (counters.length === limit)
      return { counters, next: JSON.stringify([after.tenantKey, after.feature, after.periodStart]) }
  }
}

/** While items are on their way the provider may have any of them, so a difference means nothing yet. */
function needsPerson(books: BooksRow, { difference, providerError }: ProviderSide): boolean {
  const differs = difference !== null && difference !== '0' && books.pending === '0' && books.sending === '0'
  const cannotStage = books.unstaged.startsWith('-') || (books.blocked && books.unstaged !== '0')
  return books.anyStuck || cannotStage || differs || providerError !== null
}

function readCursor(after: string | null | undefined): CounterKey | undefined {
  if (after === undefined || after === null) return undefined
  try {
    const [tenantKey, feature, periodStart] = JSON.parse(after)
    return {
      tenantKey: tenantOption(tenantKey) ?? '',
      feature: tenantOption(feature) ?? '',
      periodStart: instantOption('after', new Date(periodStart)),
    }
  } catch {
    throw new ConfigError('after', `must be the next of an earlier page, not ${show(after)}`)
  }
}
