import { type Amount, toAmount, toDecimal } from '../../quantity/decimal.js'
import type { LimitCounter } from '../../store/details.js'
import type { HoldBatchResult, Reservation, Totals } from '../../store/store.js'
import type { NotedUsage } from '../noted-usage.js'
import type { HoldRequest } from './hold-lane.js'
import { type Standing, standingOf, type Tally } from './standing.js'

type Decided = HoldBatchResult['decisions'][number]

export interface Decision {
  granted: boolean
  /** With this process's unflushed usage, and without the new hold. Work that is granted never asks for it. */
  standing(): Standing
}

/** The store does not have what is `tracked`, so each limit is that much lower. */
export function toReservation({ key, place, amount, quotas }: HoldRequest, tracked: NotedUsage): Reservation {
  const { tenantKey, feature, periodStart, holdId } = key
  const room = (limit: Amount | null, counter: LimitCounter | number): Reservation['limit'] =>
    limit === null ? null : toDecimal(limit - tracked.missingFrom(counter))

  let least: Amount | null = null
  let limits: (LimitCounter & Pick<Reservation, 'limit'>)[] | undefined
  for (const { limit, counter } of quotas) {
    if (counter) limits = [...(limits ?? []), { ...counter, limit: room(limit, counter) }]
    else if (limit !== null && (least === null || limit < least)) least = limit
  }
  const [periodEnd, quantity] = [place.span.end, toDecimal(amount)]
  return { tenantKey, feature, periodStart, holdId, periodEnd, quantity, limit: room(least, periodStart), limits }
}

export function toDecision(request: HoldRequest, decided: Decided, tracked: NotedUsage, flushedSeq: number): Decision {
  return { granted: decided.granted, standing: () => toStanding(request, decided, tracked, flushedSeq) }
}

function toStanding(
  { place: { span }, quotas }: HoldRequest,
  decided: Decided,
  tracked: NotedUsage,
  flushedSeq: number,
): Standing {
  const tally = ({ used, held }: Totals, counter: LimitCounter | number): Tally => ({
    used: toAmount(used) + tracked.missingFrom(counter, flushedSeq),
    held: toAmount(held),
  })
  const counters = decided.limits && quotas.flatMap(({ counter }) => counter ?? [])
  const ofCounters = counters?.map((counter, index) => tally(decided.limits?.[index] as Totals, counter)) ?? []
  return standingOf(span, quotas, tally(decided, span.start), ofCounters)
}
