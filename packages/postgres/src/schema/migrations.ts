import { addToCountersRoutine } from '../store/add-to-counters.js'
import { applyHoldsRoutines } from '../store/apply-holds.js'
import { correctRoutine } from '../store/correct.js'
import { countEventsRoutine } from '../store/count-events.js'
import { flushRoutines } from '../store/flush.js'
import { foldRoutine } from '../store/fold.js'
import { recordRoutines } from '../store/record.js'
import { recordOneRoutine } from '../store/record-one.js'
import { reapRoutines } from '../store/sweep.js'
import { outboxTables } from './0001-outbox.js'
import { usageTables } from './0001-usage.js'
import type { Statements } from './routine.js'

/** Version n is at index n - 1. They only go forward, and a released one is never edited. */
export const MIGRATIONS: readonly Statements[] = [(s) => [...usageTables(s), ...outboxTables(s)]]

/**
 * The routines hold no data, so they live beside the code that calls them, and are all defined anew whenever a
 * migration runs. A change to one therefore needs a new version too, even an empty one.
 */
export const ROUTINES: readonly Statements[] = [
  addToCountersRoutine,
  flushRoutines,
  foldRoutine,
  countEventsRoutine,
  recordRoutines,
  recordOneRoutine,
  correctRoutine,
  reapRoutines,
  applyHoldsRoutines,
]
