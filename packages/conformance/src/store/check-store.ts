import { messageOf, type Store } from '@meterstone/core'
import { concurrentCorrections, corrections } from './areas/corrections.js'
import { concurrentEvents, events } from './areas/events.js'
import { lapses, renewals } from './areas/lapses.js'
import { endlessPeriod, history, movedPeriodEnd, periodStarts } from './areas/periods.js'
import { concurrentFlushes, forget, receipts, snapshots } from './areas/receipts.js'
import { concurrentReservations, reservations } from './areas/reservations.js'
import { repeatedSettlements, settlements } from './areas/settlements.js'
import { exactSums } from './areas/sums.js'
import { awkwardText, joinedKeys } from './areas/text.js'

const AREAS = {
  receipts,
  concurrent_flushes: concurrentFlushes,
  snapshots,
  forget,
  exact_sums: exactSums,
  awkward_text: awkwardText,
  joined_keys: joinedKeys,
  period_starts: periodStarts,
  endless_period: endlessPeriod,
  moved_period_end: movedPeriodEnd,
  history,
  events,
  concurrent_events: concurrentEvents,
  corrections,
  concurrent_corrections: concurrentCorrections,
  reservations,
  concurrent_reservations: concurrentReservations,
  settlements,
  repeated_settlements: repeatedSettlements,
  lapses,
  renewals,
}

export type StoreArea = keyof typeof AREAS
export const STORE_AREAS = Object.keys(AREAS) as readonly StoreArea[]

export interface StoreHarness {
  setup(): Promise<{ store: Store; teardown?(): unknown }>
}

type AreaResult = { name: StoreArea; status: 'passed' | 'failed'; message?: string }

export async function checkStoreArea(harness: StoreHarness, name: StoreArea): Promise<AreaResult> {
  const { store, teardown } = await harness.setup()
  try {
    await AREAS[name](store)
    return { name, status: 'passed' }
  } catch (error) {
    return { name, status: 'failed', message: messageOf(error) }
  } finally {
    await teardown?.()
  }
}

export async function checkStore(harness: StoreHarness): Promise<{ ok: boolean; areas: AreaResult[] }> {
  const areas: AreaResult[] = []
  for (const name of STORE_AREAS) areas.push(await checkStoreArea(harness, name))
  return { ok: areas.every(({ status }) => status === 'passed'), areas }
}
