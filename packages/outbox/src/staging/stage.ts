import { MeterstoneError, show } from '@meterstone/core'
import type { OutboxContext } from '../context.js'
import type { Registered } from '../destination.js'
import type { Shift } from '../worker/shift.js'
import type { Blocked, Made, Subject } from './batch.js'
import { readEvents } from './events.js'
import { itemMaker } from './payload.js'
import { readWindows } from './windows.js'

/** Makes items of all that is due for one destination. `onStaged` is called after each batch that stored any. */
export async function stage(
  context: OutboxContext,
  destination: Registered,
  shift: Shift,
  onStaged: () => void,
): Promise<void> {
  const makeItems = itemMaker(context, destination)
  // The sources take turns, so that a flood of events does not hold back the windows.
  const sources = destination.mode === 'events' ? [readEvents, readWindows] : [readWindows]

  for (let read = sources.shift(); read && !shift.signal.aborted; read = sources.shift()) {
    const batch = await read(context, destination, shift)
    if (!batch) continue
    const results = await makeItems(batch.subjects, shift.signal)
    if (shift.signal.aborted) return
    const items = await batch.store(results)
    reportBlocked(context, destination.name, batch.subjects, results)
    if (items > 0) {
      context.report.event({ type: 'staged', destination: destination.name, items })
      onStaged()
    }
    sources.push(read)
  }
}

function reportBlocked(
  { report }: OutboxContext,
  destination: string,
  subjects: readonly Subject[],
  results: readonly (Made | Blocked)[],
): void {
  const reasons = new Map<string, string>()
  for (const [index, { blocked }] of results.entries()) {
    if (blocked !== undefined) reasons.set((subjects[index] as Subject).tenantKey, blocked)
  }
  for (const [tenantKey, reason] of reasons) report.event({ type: 'blocked', destination, tenantKey, reason })
  const [first] = reasons
  if (!first) return
  const others = reasons.size > 1 ? ` and ${reasons.size - 1} more` : ''
  const message = `Usage of tenant ${show(first[0])}${others} waits for a payload for ${show(destination)}: ${first[1]}`
  report.error(new MeterstoneError('staging_blocked', message))
}
