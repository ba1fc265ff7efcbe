import { toAmount, toDecimal } from '@meterstone/core'
import type { Ledger } from './ledger.fixture.js'

const GRACE_MS = 3_600_000

type Reason = 'cycle' | 'reset' | 'cancellation' | 'threshold'
/** The usage that an invoice is for: one customer's, on one meter, dated from `fromMs` up to but not including `toMs`. */
type Line = { customer: string; meter: string | null; fromMs: number; toMs: number }

/** Invoices for usage. Only a cycle's waits for late usage, and what comes after an invoice is final is on none. */
export function createInvoices({ charges, nowMs }: Pick<Ledger, 'charges' | 'nowMs'>) {
  const invoices: (Line & { reason: Reason; finalAtMs: number; received?: number })[] = []

  function usageOf({ customer, meter, fromMs, toMs }: Line, received = charges.length): string {
    const theirs = charges
      .slice(0, received)
      .filter((charge) => charge.customer === customer && charge.meter === meter)
      .filter(({ atMs }) => atMs >= fromMs && atMs < toMs)
    return toDecimal(theirs.reduce((sum, { value }) => sum + toAmount(value), 0n))
  }

  function finalizeDue(): void {
    for (const invoice of invoices) if (invoice.finalAtMs <= nowMs()) invoice.received ??= charges.length
  }

  return {
    usageOf,
    finalizeDue,
    open(reason: Reason, line: Line): void {
      invoices.push({ ...line, reason, finalAtMs: reason === 'cycle' ? line.toMs + GRACE_MS : nowMs() })
      finalizeDue()
    },
    /** The reason and quantity of each invoice that is final. */
    final: () =>
      invoices
        .filter(({ received }) => received !== undefined)
        .map((invoice) => [invoice.reason, usageOf(invoice, invoice.received)]),
  }
}
