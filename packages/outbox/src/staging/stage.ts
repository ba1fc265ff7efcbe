import { MeterstoneError } from '@meterstone/core'
import { show } from '@meterstone/core/internal'
import type { OutboxContext } from '../context.js'
import type { Claim, ClaimedItem } from '../delivery/claim.js'
import type { Sender } from '../delivery/sender.js'
import type { Registered } from '../destination.js'
import type { Shift } from '../worker/shift.js'
import type { Blocked, Made, Staged, StagingBatch, Subject } from './batch.js'
import { readEvents } from './events.js'
import { itemMaker } from './payload.js'
import { readWindows } from './windows.js'

/** The sources take turns, so that a flood of events does not hold back the windows. */
const BATCHES_PER_TURN = 20

type Source = (context: OutboxContext, destination: Registered, shift: Shift) => Promise<StagingBatch | undefined>

interface Prepared {
  batch: StagingBatch
  results: (Made | Blocked)[]
}

/** Makes items of all that is due for one destination, and hands them to its sender. */
export async function stage(
  context: OutboxContext,
  destination: Registered,
  shift: Shift,
  sender: Sender,
): Promise<void> {
  const makeItems = itemMaker(context, destination)

  async function store({ batch, results }: Prepared, earlier: Promise<unknown>): Promise<true> {
    await sender.offer(batch.subjects.length, async (owner) => {
      const { count, claim } = await batch.store(results, owner)
      reportBlocked(context, destination.name, batch.subjects, results)
      if (count > 0) context.report.event({ type: 'staged', destination: destination.name, items: count })
      // Batches overlap at the database, and reach the sender in order.
      await earlier
      if (claim) return claimOf(claim, batch.subjects, results)
      if (count > 0) sender.wake()
      return undefined
    })
    return true
  }

  /** Resolves to whether it stored anything. The next batch is read and made while the last two are being stored. */
  async function takeTurn(read: Source): Promise<boolean> {
    const prepare = async (batch: StagingBatch | undefined): Promise<Prepared | undefined> =>
      batch && { batch, results: await makeItems(batch.subjects, shift.signal) }
    let next = await prepare(await read(context, destination, shift))
    if (!next) return false
    let storing: Promise<true | undefined> = Promise.resolve(true)
    for (let left = BATCHES_PER_TURN - 1; next && !shift.signal.aborted; left--) {
      const current: Prepared = next
      const earlier: Promise<true | undefined> = storing
      const { readAhead }: StagingBatch = current.batch
      const ahead: Promise<Prepared | undefined> | undefined =
        readAhead && left > 0 ? shift.run(() => readAhead().then(prepare)) : undefined
      storing = shift.run(() => store(current, earlier))
      next = (await earlier) && (await ahead)
    }
    return (await storing) === true
  }

  const sources: Source[] = destination.mode === 'events' ? [readEvents, readWindows] : [readWindows]
  for (let turn = 0, emptyInARow = 0; emptyInARow < sources.length && !shift.signal.aborted; turn++) {
    emptyInARow = (await takeTurn(sources[turn % sources.length] as Source)) ? 0 : emptyInARow + 1
  }
}

function claimOf(
  { id, atMs, ids }: NonNullable<Staged['claim']>,
  subjects: readonly Subject[],
  results: readonly (Made | Blocked)[],
): Claim {
  const claimed = new Set(ids)
  const items = subjects.flatMap(({ seq, kind, tenantKey, at }, index): ClaimedItem | [] => {
    if (!claimed.has(seq)) return []
    const { subjectRef, body } = results[index] as Made
    return { id: seq, subjectKind: kind, subjectRef, tenantKey, body, at, attempts: 0, firstAttemptAt: null }
  })
  return { id, atMs, items }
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
