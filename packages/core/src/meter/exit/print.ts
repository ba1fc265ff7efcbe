import type { Increment } from '../../store/store.js'
import { printable } from '../../text.js'

/** The last record of usage that never reached the store: one line of JSON for each counter and day. */
export function printUnflushed({ sent, waiting }: { sent: Increment[]; waiting: Increment[] }): void {
  const lines = [...sent.map((increment) => line(increment, true)), ...waiting.map((increment) => line(increment))]
  if (lines.length === 0) return
  // Node writes to a pipe in the background, and an exit drops whatever the pipe had no room for.
  Reflect.get(process.stderr, '_handle')?.setBlocking?.(true)
  console.error(`meterstone: exiting with unflushed usage. Lines with "maybeStored" were sent, but not confirmed.
${lines.join('\n')}`)
}

function line({ tenantKey, feature, quantity, at, periodStart }: Increment, maybeStored?: true): string {
  const times = { at: new Date(at), periodStart: new Date(periodStart) }
  return printable(JSON.stringify({ tenantKey, feature, quantity, ...times, maybeStored }))
}
