import type { HoldKey, Increment, NewEvent, Reservation } from '@meterstone/core'
import type { Columns } from '../sql/batch.js'
import { KEY_COLUMNS } from '../sql/counter-key.js'
import { storable } from '../sql/storable.js'

const INCREMENT: Columns<Increment> = {
  ...KEY_COLUMNS,
  period_end: ['instant', (row) => row.periodEnd],
  at: ['instant', (row) => row.at],
  quantity: ['numeric', (row) => row.quantity],
}

const HOLD: Columns<HoldKey> = { ...KEY_COLUMNS, id: ['text', (hold) => hold.holdId] }

/** The batches that routines take, by the name that their SQL uses. Each is declared, and passed, from this one list. */
export const BATCHES: {
  tracked: Columns<Increment>
  batch: Columns<NewEvent>
  /** A recovered sum of tracked usage is an end without a hold. */
  ending: Columns<Increment & { holdId?: string }>
  renewal: Columns<HoldKey>
  wanted: Columns<Reservation>
} = {
  tracked: INCREMENT,
  batch: {
    ...INCREMENT,
    id: ['text', (event) => event.id],
    period_source: ['text', (event) => storable(event.periodSource)],
    properties: ['text', (event) => event.properties],
  },
  ending: { ...KEY_COLUMNS, id: ['text', (end) => end.holdId], ...INCREMENT },
  renewal: HOLD,
  wanted: {
    ...HOLD,
    period_end: ['instant', (reservation) => reservation.periodEnd],
    quantity: ['numeric', (reservation) => reservation.quantity],
    allowed: ['numeric', (reservation) => reservation.limit],
  },
}
