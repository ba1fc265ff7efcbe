import type { MeterContext } from '../context.js'
import { hasProcess } from '../platform.js'
import type { WriteQueue } from '../write-queue.js'
import { DatabaseIdentity } from './database-identity.js'
import { Folder } from './folder.js'
import { Leftovers } from './leftovers.js'
import { SpoolFile } from './spool-file.js'

/** How a meter's unflushed usage outlives its process. Without a disk or a store that can recover, most of it does nothing. */
export class Spool {
  readonly identity: DatabaseIdentity
  readonly #folder: Folder | undefined
  readonly #leftovers: Leftovers | undefined
  readonly #files: SpoolFile[] = []
  #isUsed = false

  constructor(context: MeterContext) {
    const { store, spool, nowMs, report } = context
    const recovery = hasProcess() ? store.recovery : undefined
    this.identity = new DatabaseIdentity(recovery, nowMs)
    if (!recovery || !spool || !process.getBuiltinModule) return
    this.#folder = new Folder(spool.dir ?? (process.env.METERSTONE_SPOOL_DIR || undefined), report.error)
    this.#leftovers = new Leftovers(context, this.#folder, this.identity)
    this.identity.onChange = () => {
      for (const file of this.#files) file.relabel()
    }
  }

  fileFor(queue: WriteQueue): SpoolFile | undefined {
    const file = this.#folder && new SpoolFile(this.#folder, queue, this.identity.origin)
    if (file) this.#files.push(file)
    return file
  }

  /** For each use of the meter, which may go to the store only from the first. */
  noteUse(): void {
    if (this.#isUsed) return
    this.#isUsed = true
    void this.#leftovers?.recoverInBackground()
  }

  save(): void {
    for (const file of this.#files) file.save()
  }

  /** Whether this meter was taken for dead. Until it has flushed, its reads would see some usage twice. */
  mayBeRecovered(): boolean {
    return this.#files.some((file) => file.mayBeRecovered())
  }

  /** Stores what dead meters left. */
  async recover(): Promise<void> {
    await this.#leftovers?.recover()
  }

  /** Another meter's usage does not make `close` fail. */
  async close(): Promise<void> {
    this.#leftovers?.stop()
    await this.#leftovers?.recoverInBackground()
  }
}
