import {
  type Amount,
  type Decimal,
  type HoldBatchResult,
  type Reservation,
  type Totals,
  toAmount,
  toDecimal,
} from '@meterstone/core'
import type { AskedRow, WantedRow } from '../schema/batches.js'

/** A batch's reservations, as `change_holds` takes them. */
export interface ReservationRows {
  asked: AskedRow[]
  wanted: WantedRow[]
}

/** What `change_holds` saw of each counter before the batch, and whether each row was granted, unless all were. */
export interface Decided {
  used: Decimal[]
  held: Decimal[]
  granted: boolean[] | null
}

export function rowsOf(reservations: readonly Reservation[]): ReservationRows {
  const places = new Map<string, number>()
  const asked: AskedRow[] = []
  const wanted: WantedRow[] = []

  function want(row: AskedRow, { holdId, limits = [] }: Reservation): void {
    const { tenantKey, feature, periodStart, ofLimit: limit, quantity, allowed } = row
    const id = `${tenantKey}\0${feature}\0${periodStart}\0${limit ? JSON.stringify([limit.name, limit.dimensions]) : ''}`
    const counter = places.get(id) ?? asked.push(row)
    places.set(id, counter)
    wanted.push({ counter, holdId, quantity, allowed, rowCount: 1 + limits.length })
    const known = asked[counter - 1] as AskedRow
    if (known === row) return
    known.quantity = toDecimal(toAmount(known.quantity) + toAmount(quantity))
    known.periodEnd = Math.max(known.periodEnd, row.periodEnd)
    if (isLower(allowed, known.allowed)) known.allowed = allowed
  }

  for (const reservation of reservations) {
    const { tenantKey, feature, periodStart, periodEnd, quantity, limit: allowed } = reservation
    want({ tenantKey, feature, periodStart, periodEnd, quantity, allowed, ofLimit: undefined }, reservation)
    for (const limit of reservation.limits ?? []) {
      const { periodStart, periodEnd, limit: allowed } = limit
      want({ tenantKey, feature, periodStart, periodEnd, quantity, allowed, ofLimit: limit }, reservation)
    }
  }
  return { asked, wanted }
}

/** Each reservation saw the holds of those that were granted before it. */
export function decisionsOf({ wanted }: ReservationRows, decided: Decided): HoldBatchResult['decisions'] {
  const used = decided.used.map((text) => toDecimal(toAmount(text)))
  const held = decided.held.map(toAmount)
  const decisions: HoldBatchResult['decisions'] = []
  for (let next = 0; next < wanted.length; ) {
    const granted = decided.granted?.[next] ?? true
    const see = (): Totals => {
      const { counter, quantity } = wanted[next++] as WantedRow
      const before = held[counter - 1] as Amount
      if (granted) held[counter - 1] = before + toAmount(quantity)
      return { used: used[counter - 1] as Decimal, held: toDecimal(before) }
    }
    const limits = (wanted[next] as WantedRow).rowCount - 1
    const total = see()
    decisions.push(
      limits > 0 ? { granted, ...total, limits: Array.from({ length: limits }, see) } : { granted, ...total },
    )
  }
  return decisions
}

function isLower(limit: Decimal | null, than: Decimal | null): boolean {
  return limit !== than && limit !== null && (than === null || toAmount(limit) < toAmount(than))
}
