import type { DestinationInfo, DestinationStatus } from '@meterstone/outbox'
import { counted } from '../view/text.js'
import { duration } from '../view/time.js'

/** Half as long again as the longest delay between tries is by default. */
const STALLED_SECONDS = 15 * 60

export interface Standing extends DestinationInfo {
  status: DestinationStatus
}

/** Something that will not mend by itself. */
export interface Concern {
  /** Absent if it is about them all. */
  destination?: string
  what: string
  why: string
  /** The items that it is about, if it is about items. */
  state?: 'unconfirmed' | 'rejected' | 'late' | 'pending'
}

const STUCK = [
  ['unconfirmed', 'The provider may or may not have this usage.'],
  ['rejected', 'This usage is not being billed.'],
  ['late', 'This usage arrived after its invoice had closed.'],
] as const

export function concernsOf({ name: destination, status, failing }: Standing): Concern[] {
  const concerns: Concern[] = STUCK.filter(([state]) => status[state] > 0).map(([state, why]) => ({
    what: counted(status[state], `${state} item`),
    why,
    state,
  }))
  if (status.blocked > 0) {
    const why = 'Usage waits until the payload hook stops failing.'
    concerns.push({ what: counted(status.blocked, 'blocked tenant'), why })
  }
  if (status.oldestPendingSeconds >= STALLED_SECONDS) {
    const why = failing ? 'Calls to the provider are failing.' : 'Check that a worker is running, and why it waits.'
    concerns.push({ what: `An item pending for ${duration(status.oldestPendingSeconds)}`, why, state: 'pending' })
  }
  return concerns.map((concern) => ({ ...concern, destination }))
}

/** With no worker there are no items either, so every destination would look well. */
export function workerConcerns(unseenSeconds: number): Concern[] {
  if (unseenSeconds < STALLED_SECONDS) return []
  const what = `Usage from ${duration(unseenSeconds)} ago is not yet staged`
  return [{ what, why: 'Check that some process calls outbox.start() or outbox.drain().' }]
}
