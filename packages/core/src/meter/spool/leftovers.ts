import { MeterstoneError } from '../../errors.js'
import { messageOf } from '../../text.js'
import { backgroundTimer } from '../../timers.js'
import type { MeterContext } from '../context.js'
import type { DatabaseIdentity } from './database-identity.js'
import { type Folder, ifPresent, type SpoolName, takenName } from './folder.js'
import type { Origin } from './format.js'
import { guessOwner } from './owners.js'
import { readCopies, readOrigin } from './read-file.js'
import { recoverCopies, type Target } from './recover.js'

/** It may take two looks to see that a file stands still, and a file is to be found within a minute. */
const LOOK_EVERY_MS = 15_000
/** A living writer flushes, and so changes or removes its file, far more often than this. */
const ABANDONED_MS = 10_000

/** What is known of a file from earlier looks. */
interface Seen {
  size: number
  sinceMs: number
  /** It is another database's, or has been reported. */
  isLeftAlone?: true
}

/** Stores what other meters left in the spool folder. */
export class Leftovers {
  readonly #context: MeterContext
  readonly #folder: Folder
  readonly #identity: DatabaseIdentity
  #seen = new Map<string, Seen>()
  #isNew = true
  #recovering: Promise<void> | undefined
  #timer: ReturnType<typeof setTimeout> | undefined

  constructor(context: MeterContext, folder: Folder, identity: DatabaseIdentity) {
    this.#context = context
    this.#folder = folder
    this.#identity = identity
    Leftovers.#lookLater(new WeakRef(this))
  }

  /** Rejects if the store failed while a file that is meant for it was waiting. */
  recover(): Promise<void> {
    this.#recovering ??= this.#recoverAll().finally(() => {
      this.#recovering = undefined
    })
    return this.#recovering
  }

  /** Never rejects. */
  recoverInBackground(): Promise<void> {
    return this.recover().catch((cause) => {
      const message = `Usage that another process left could not be stored. It is kept, and will be tried again: ${messageOf(cause)}`
      this.#context.report.error(new MeterstoneError('flush_failed', message, { cause }))
    })
  }

  stop(): void {
    clearTimeout(this.#timer)
  }

  /** The timer holds its meter weakly, so that one that was dropped without `close` can be freed. */
  static #lookLater(reference: WeakRef<Leftovers>): void {
    const leftovers = reference.deref()
    if (leftovers) leftovers.#timer = backgroundTimer(Leftovers.#look.bind(undefined, reference), LOOK_EVERY_MS)
  }

  static #look(reference: WeakRef<Leftovers>): void {
    const leftovers = reference.deref()
    if (leftovers && !leftovers.#recovering) void leftovers.recoverInBackground()
    Leftovers.#lookLater(reference)
  }

  async #recoverAll(): Promise<void> {
    const found = this.#abandoned().flatMap((file) => this.#onDisk(() => this.#examine(file)) ?? [])
    if (found.length > 0) {
      const target = await this.#identity.ask().catch((error) => {
        if (found.some(({ origin }) => this.#isMeantForUs(origin))) throw error
      })
      if (!target) return
      const failures: unknown[] = []
      // One file that the store refuses does not hold up the others.
      for (const { name, origin } of found) await this.#recoverFile(target, name, origin).catch((e) => failures.push(e))
      if (failures.length > 0) throw failures[0]
    }
    this.#isNew = false
  }

  #abandoned(): SpoolName[] {
    const [before, nowMs] = [this.#seen, performance.now()]
    this.#seen = new Map()
    return this.#folder.list().filter((file) => {
      const owner = guessOwner(file)
      const found = owner === 'here' ? undefined : this.#onDisk(() => this.#folder.inspect(file.name))
      if (!found) return false
      const { size, ageMs } = found
      const earlier = before.get(file.name)
      // Its age counts, since a short-lived meter never gets a second look.
      const seen = earlier?.size === size ? earlier : { size, sinceMs: nowMs - ageMs }
      this.#seen.set(file.name, seen)
      if (seen.isLeftAlone) return false
      if (file.isTaken || owner === 'dead' || (owner === 'unknown' && this.#isNew)) return true
      return nowMs - seen.sinceMs >= ABANDONED_MS
    })
  }

  /** Deals with a file if that needs no word from the store, and otherwise returns it. */
  #examine({ name }: SpoolName): { name: string; origin: Origin | 'empty' } | undefined {
    if (this.#folder.inspect(name)?.isTrusted === false) return this.#keep(name, 'it belongs to another user')
    // Another recoverer may have taken it just now, and this flush must still include it.
    const origin = readOrigin(this.#folder, name) ?? readOrigin(this.#folder, takenName(name))
    if (origin === 'unreadable') return this.#keep(name, 'it is damaged, or from a newer release')
    return origin && { name, origin }
  }

  async #recoverFile(target: Target, name: string, origin: Origin | 'empty'): Promise<void> {
    if (origin !== 'empty') {
      if (!this.#isMeantForUs(origin)) return this.#leaveAlone(name)
      if ((origin.database ?? target.id) !== target.id) return this.#keep(name, 'its database has been replaced')
    }
    const folder = this.#folder
    const taken = takenName(name)
    const copies = await (async () => {
      if (taken !== name) ifPresent(() => folder.fs.renameSync(folder.pathOf(name), folder.pathOf(taken)))
      return readCopies(folder, taken)
    })().catch((error) => folder.reportFailure(error))
    if (!copies) return

    const { counted, unplaced, tooOld, refused, damaged } = await recoverCopies(target, copies)
    if (counted > 0) this.#context.report.event({ type: 'recovered', counters: counted })
    if (unplaced > 0) this.#keep(taken, 'nothing shows that it was meant for this database')
    else if (tooOld > 0) this.#keep(taken, 'it is too old to tell whether it was stored')
    else if (refused > 0) this.#keep(taken, 'it has a feature under another aggregation. The others were counted')
    else if (damaged > 0) this.#keep(taken, 'some of its lines are damaged. The others were counted')
    else this.#onDisk(() => folder.remove(folder.pathOf(taken)))
  }

  /** Any other file is for the meters of another database to store, or to report. */
  #isMeantForUs(origin: Origin | 'empty'): boolean {
    if (origin === 'empty') return false
    const { database, address } = this.#identity.origin(origin.writer)
    if (origin.database !== undefined && origin.database === database) return true
    return origin.address === address && (address !== undefined || origin.database === undefined)
  }

  #keep(name: string, reason: string): undefined {
    this.#leaveAlone(name)
    const message = `The spool file ${this.#folder.pathOf(name)} was kept, because ${reason}. Give it to "meterstone recover", or delete it`
    this.#context.report.error(new MeterstoneError('spool_kept', message))
  }

  #leaveAlone(name: string): void {
    const size = this.#onDisk(() => this.#folder.inspect(name))?.size ?? 0
    this.#seen.set(name, { size, sinceMs: 0, isLeftAlone: true })
  }

  #onDisk<Result>(work: () => Result): Result | undefined {
    try {
      return work()
    } catch (error) {
      return void this.#folder.reportFailure(error)
    }
  }
}
