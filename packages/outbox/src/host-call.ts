import { MeterstoneError } from '@meterstone/core'
import { TIMED_OUT, within } from '@meterstone/core/internal'

/** Calls a host's function, and waits no longer than `ms`. `what` names it in the error, whose code is `timed_out`. */
export async function callHost<Result>(what: string, ms: number, call: () => Result): Promise<Awaited<Result>> {
  const result = await within(ms, call)
  if (result === TIMED_OUT) throw new MeterstoneError('timed_out', `${what} took more than ${ms} ms`)
  return result
}
