import type { OutboxContext } from '../context.js'
import type { Registered } from '../destination.js'
import { Job } from '../worker/job.js'
import { type DestinationOutlook, peek } from '../worker/peek.js'
import type { Shift } from '../worker/shift.js'
import { type AttemptResult, attempt } from './attempt.js'
import { type Failing, type ProbeSource, probeSources } from './back-off.js'
import { type ClaimRequest, claim, type Rotation } from './claim.js'
import { freshProbePlace } from './fresh-probe.js'
import type { Heartbeat } from './heartbeat.js'
import { Pace } from './pace.js'
import { takeProbeTurn } from './pause.js'

const LAST_SEQ = String(2n ** 63n - 1n)

/** Claims and sends one destination's due items, several batches at a time, for one shift. */
export class Sender {
  /** Whether it may take a paused destination's turn to probe. */
  mayProbe = true

  readonly #context: OutboxContext
  readonly #destination: Registered
  readonly #shift: Shift
  readonly #heartbeat: Heartbeat
  readonly #pace: Pace
  readonly #job: Job
  readonly #inFlight = new Set<Promise<unknown>>()
  #rotation: Rotation = { tenantKey: '', id: '0' }
  #freshNext = false

  constructor(context: OutboxContext, destination: Registered, shift: Shift, heartbeat: Heartbeat) {
    this.#context = context
    this.#destination = destination
    this.#shift = shift
    this.#heartbeat = heartbeat
    this.#pace = new Pace(context.clock, destination.description.maxBatch, context.concurrency)
    this.#job = new Job(shift, () => this.#sendDue())
  }

  /** Looks for due items, now or as soon as it can. */
  wake(): void {
    this.#job.wake()
  }

  async #sendDue(): Promise<void> {
    const { destinations } = await peek(this.#context.database, this.#shift.ceiling)
    const outlook = destinations.find(({ id }) => id === this.#destination.id)
    if (!outlook || !(outlook.fresh || outlook.dueAgain)) return
    if (outlook.paused) return this.mayProbe ? this.#probe(outlook) : undefined

    // Fresh items and retries take turns, and never share a call.
    let { fresh, dueAgain } = outlook
    while ((fresh || dueAgain) && !this.#shift.signal.aborted) {
      if (this.#inFlight.size >= this.#pace.calls) {
        await Promise.race(this.#inFlight)
        continue
      }
      this.#freshNext = fresh && !(dueAgain && this.#freshNext)
      if (this.#freshNext) fresh = await this.#sendFresh()
      else dueAgain = (await this.#send({ ceiling: this.#shift.ceiling })) !== undefined
      // It has been woken again, and the next look may find the other kind.
      if (this.#job.isWoken) return
    }
  }

  /** Resolves to whether there may be more. */
  async #sendFresh(): Promise<boolean> {
    if (await this.#send({ after: this.#rotation })) return true
    // Items of the last tenant can appear behind its place, by a late commit or a resend.
    const hadPlace = this.#rotation.tenantKey !== ''
    this.#rotation = { tenantKey: '', id: '0' }
    return hadPlace
  }

  async #probe({ pauseOver, failing, anyAttempted }: DestinationOutlook): Promise<void> {
    const run = pauseOver && failing !== null && (await takeProbeTurn(this.#context, this.#destination, failing))
    if (!run) return
    const sources = probeSources(run, anyAttempted)
    for (const source of sources) {
      const pick = await this.#probePick(source, run)
      for (let result: AttemptResult | undefined = 'unsent'; result === 'unsent' && !this.#shift.signal.aborted; ) {
        result = await (await this.#send(pick, true))?.result
        if (result === 'answered' || result === 'failed') return
        // An item that is parked unsent has not tested the provider, so another goes: a fresh one, if need be.
        if (result === 'unsent' && !sources.includes('fresh')) sources.push('fresh')
      }
    }
  }

  async #probePick(source: ProbeSource, run: Failing): Promise<ClaimRequest['pick']> {
    if (source === 'retry') return { ceiling: this.#shift.ceiling }
    if (source === 'other tenant') return { after: { tenantKey: run.tenantKey, id: LAST_SEQ } }
    return { after: await freshProbePlace(this.#context.database, this.#destination.id, run.probes) }
  }

  /** Claims a batch and starts its attempt, or resolves to undefined if there is nothing to claim. */
  async #send(
    pick: ClaimRequest['pick'],
    probe = false,
  ): Promise<{ result: Promise<AttemptResult | undefined> } | undefined> {
    const { database, clock } = this.#context
    const owner = this.#heartbeat.owner()
    const askedAt = clock.monotonicMs()
    const size = probe ? 1 : this.#pace.size
    const claimed = await claim(database, { destinationId: this.#destination.id, owner, size, probe, pick })
    if (!claimed) return undefined
    if ('after' in pick) this.#rotation = claimed.last

    const result = this.#shift.run(async () => {
      const ended = await this.#heartbeat
        .during(claimed.id, () => attempt(this.#context, this.#destination, claimed, { askedAt, owner }))
        .finally(() => this.#inFlight.delete(result))
      // An answer after a failure may have ended a pause.
      if (ended === 'answered' && (probe || this.#pace.isFailing)) this.wake()
      this.#pace.learn(ended, claimed.items.length)
      return ended
    })
    this.#inFlight.add(result)
    return { result }
  }
}
