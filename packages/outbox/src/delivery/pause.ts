import { MeterstoneError } from '@meterstone/core'
import { show } from '@meterstone/core/internal'
import { now, seconds, sql } from '@meterstone/postgres/internal'
import type { OutboxContext } from '../context.js'
import type { Registered } from '../destination.js'
import { afterFailure, callsForPause, type FailedCall, type Failing, probesAtOnce } from './back-off.js'
import { retryDelay } from './delay.js'

/**
 * Adds a call to the destination's stored run of failures, and pauses it if the run calls for that. Resolves to whether a
 * probe is due now.
 */
export async function recordFailure(
  context: OutboxContext,
  destination: Registered,
  call: FailedCall,
): Promise<boolean> {
  const { database, report } = context
  for (;;) {
    const [row] = await database.query<{ failing: string | null }>(
      sql`select failing from ${database.schema}.destinations where id = ${destination.id}::integer`,
    )
    if (!row) return false
    const run = afterFailure(row.failing === null ? null : JSON.parse(row.failing), call)
    const pause = callsForPause(run) ? (probesAtOnce(run) ? 0 : pauseOf(context, run)) : null
    if (!(await replaceRun(context, destination, row.failing, run, pause))) continue
    if (!pause) return pause === 0
    report.event({ type: 'paused', destination: destination.name, seconds: pause, reason: run.reason })
    const message = `${show(destination.name)} keeps failing, and is paused for ${pause.toFixed(1)} s: ${run.reason}`
    report.error(new MeterstoneError('destination_paused', message))
    return false
  }
}

/** Takes the turn to probe a destination whose pause is over, by pausing it again. Only one worker gets it. */
export async function takeProbeTurn(
  context: OutboxContext,
  destination: Registered,
  failing: string,
): Promise<Failing | undefined> {
  const before: Failing = JSON.parse(failing)
  const run = { ...before, probes: before.probes + 1 }
  return (await replaceRun(context, destination, failing, run, pauseOf(context, run))) ? run : undefined
}

function pauseOf({ retry }: OutboxContext, run: Failing): number {
  return retryDelay(retry, run.probes + 1)
}

async function replaceRun(
  { database }: OutboxContext,
  { id }: Registered,
  expected: string | null,
  run: Failing,
  pause: number | null,
): Promise<boolean> {
  const replaced = await database.query(sql`
    update ${database.schema}.destinations
    set failing = ${JSON.stringify(run)}::text, paused_until = ${pause === null ? sql`null` : sql`${now()} + ${seconds(pause)}`}
    where id = ${id}::integer and failing is not distinct from ${expected}::text
    returning id`)
  return replaced.length > 0
}
