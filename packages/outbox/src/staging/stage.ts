import { MeterstoneError } from '@meterstone/core'
import { show } from '@meterstone/core/internal'
import type { OutboxContext } from '../context.js'
import type { Claim, ClaimedItem } from '../delivery/claim.js'
import type { Sender } from '../delivery/sender.js'
import type { Registered } from '../destination.js'
import type { DrainBounds } from '../worker/drain-bounds.js'
import type { TaskGroup } from '../worker/task-group.js'
import {
  type Blocked,
  MAX_BATCH_LENGTH,
  type NewItem,
  type Source,
  STAGING_SIZE,
  type Staged,
  type StagingBatch,
  type Subject,
} from './batch.js'
import { eventSources } from './events.js'
import { itemMaker, lengthOf } from './payload.js'
import { windowSource } from './windows.js'

/** The sources take turns, so that a flood of events does not hold back the windows. */
const BATCHES_PER_TURN = 20

interface Prepared {
  batch: StagingBatch
  results: (NewItem | Blocked)[]
}

/** Makes items of all that is due for one destination, and hands them to its sender. */
export async function stage(
  context: OutboxContext,
  destination: Registered,
  tasks: TaskGroup,
  sender: Sender,
  bounds: DrainBounds | undefined,
): Promise<void> {
  const makeItems = itemMaker(context, destination)
  let size = STAGING_SIZE

  async function prepare(read: Source): Promise<Prepared | undefined> {
    const batch = await read(size)
    if (!batch) return undefined
    const results = await makeItems(batch.subjects, tasks.signal)
    // No more is read next time than would fit, if its bodies are like these.
    const length = results.reduce((sum, result) => sum + lengthOf(result), 0)
    size = length === 0 ? STAGING_SIZE : Math.min(STAGING_SIZE, Math.ceil((results.length * MAX_BATCH_LENGTH) / length))
    return { batch, results }
  }

  async function store({ batch, results }: Prepared, earlier: Promise<unknown>): Promise<true> {
    await sender.offer(results.length, async (owner) => {
      const { count, claim } = await batch.store(results, owner)
      reportBlocked(context, destination.name, batch.subjects, results)
      if (count > 0) context.report.event({ type: 'staged', destination: destination.name, items: count })
      // Batches overlap at the database, and reach the sender in order.
      await earlier
      const waived = results.filter((result) => result.blocked === undefined && result.waived !== undefined)
      if (count > (claim ? claim.ids.length + waived.length : 0)) sender.wake()
      return claim ? claimOf(claim, batch.subjects, results) : undefined
    })
    return true
  }

  /** Resolves to whether it stored anything. The next batch is read and made while the last two are being stored. */
  async function takeTurn(read: Source): Promise<boolean> {
    let next = await prepare(read)
    if (!next) return false
    let storing: Promise<true | undefined> = Promise.resolve(true)
    for (let left = BATCHES_PER_TURN - 1; next && !tasks.signal.aborted; left--) {
      const current: Prepared = next
      const earlier: Promise<true | undefined> = storing
      const { readAhead }: StagingBatch = current.batch
      const ahead: Promise<Prepared | undefined> | undefined =
        readAhead && left > 0 ? tasks.run(() => prepare(readAhead)) : undefined
      storing = tasks.run(() => store(current, earlier))
      next = (await earlier) && (await ahead)
    }
    return (await storing) === true
  }

  const ofEvents = destination.mode === 'events' ? eventSources(context.database, destination, bounds) : []
  const sources = [...ofEvents, windowSource(context, destination, bounds)]
  for (let turn = 0, emptyInARow = 0; emptyInARow < sources.length && !tasks.signal.aborted; turn++) {
    emptyInARow = (await takeTurn(sources[turn % sources.length] as Source)) ? 0 : emptyInARow + 1
  }
}

function claimOf(
  { id, atMs, ids }: NonNullable<Staged['claim']>,
  subjects: readonly Subject[],
  results: readonly (NewItem | Blocked)[],
): Claim {
  const claimed = new Set(ids)
  const items: ClaimedItem[] = []
  for (const [index, { seq, kind, tenantKey, at }] of subjects.entries()) {
    if (!claimed.has(seq)) continue
    const { subjectRef, body } = results[index] as NewItem
    items.push({
      id: seq,
      subjectKind: kind,
      subjectRef,
      tenantKey,
      body,
      at,
      attempts: 0,
      strikes: 0,
      firstAttemptAt: null,
    })
  }
  return { id, atMs, items }
}

function reportBlocked(
  { report }: OutboxContext,
  destination: string,
  subjects: readonly Subject[],
  results: readonly (NewItem | Blocked)[],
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
