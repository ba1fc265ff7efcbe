import { MeterstoneError } from '../../errors.js'
import { messageOf } from '../../text.js'

/** `<writer>.<serial>.<process>.<thread>`, then `.spool` while its writer may append, and `.taken` once it may not. */
const NAME = /^([\w-]+)\.\d+\.(\d+)\.(\d+)\.(spool|taken)$/

/** What a spool file's name says. */
export interface SpoolName {
  name: string
  writer: string
  pid: number
  threadId: number
  isTaken: boolean
}

/**
 * Reads the name of a file in a spool folder. It is undefined for any other file.
 *
 * @example
 * const files = readdirSync(folder).filter(parseSpoolName)
 */
export function parseSpoolName(name: string): SpoolName | undefined {
  const [, writer, pid, threadId, state] = NAME.exec(name) ?? []
  if (writer === undefined) return undefined
  return { name, writer, pid: Number(pid), threadId: Number(threadId), isTaken: state === 'taken' }
}

export function takenName(name: string): string {
  return name.replace(/\.spool$/, '.taken')
}

/** The folder that holds a machine's spool files, which many processes share. All of its work is synchronous. */
export class Folder {
  readonly fs = process.getBuiltinModule('node:fs')
  readonly dir: string
  readonly #path = process.getBuiltinModule('node:path')
  readonly #threadId = process.getBuiltinModule('node:worker_threads').threadId
  /** Undefined on Windows, where each user has a temporary folder of their own. */
  readonly #uid = process.geteuid?.()
  readonly #isDefault: boolean
  readonly #report: (error: Error) => void
  #serial = 0
  #hasReported = false

  constructor(dir: string | undefined, report: (error: Error) => void) {
    const { tmpdir } = process.getBuiltinModule('node:os')
    this.dir = this.#path.resolve(dir ?? this.#path.join(tmpdir(), `meterstone-${this.#uid ?? 'spool'}`))
    this.#isDefault = dir === undefined
    this.#report = report
  }

  pathOf(name: string): string {
    return this.#path.join(this.dir, name)
  }

  create(writer: string): { path: string; fd: number } {
    this.fs.mkdirSync(this.dir, { recursive: true, mode: 0o700 })
    // Anyone can make a folder of the default's name first, and could then delete what we put in it.
    if (this.#isDefault && !this.#owns(this.fs.lstatSync(this.dir))) throw new Error('another user owns it')
    const path = this.pathOf(`${writer}.${++this.#serial}.${process.pid}.${this.#threadId}.spool`)
    return { path, fd: this.fs.openSync(path, 'ax', 0o600) }
  }

  list(): SpoolName[] {
    try {
      return (ifPresent(() => this.fs.readdirSync(this.dir)) ?? []).sort().flatMap((name) => parseSpoolName(name) ?? [])
    } catch (error) {
      this.reportFailure(error)
      return []
    }
  }

  /** A file that another user could have written is not trusted, since it would bill whatever it says. */
  inspect(name: string): { size: number; ageMs: number; isTrusted: boolean } | undefined {
    const stats = ifPresent(() => this.fs.lstatSync(this.pathOf(name)))
    if (!stats) return undefined
    const ageMs = Math.max(0, Date.now() - stats.mtimeMs)
    return { size: stats.size, ageMs, isTrusted: stats.isFile() && this.#owns(stats) }
  }

  /** Whether it was there. */
  remove(path: string): boolean {
    return ifPresent(() => this.fs.unlinkSync(path) ?? true) ?? false
  }

  /** Only the first failure is reported, since a full disk would fail at every turn. */
  reportFailure(cause: unknown): void {
    if (this.#hasReported) return
    this.#hasReported = true
    const message = `The spool in ${this.dir} cannot be used: ${messageOf(cause)}. Counting goes on in memory, where a crash would lose what is unflushed. Mend the disk, or set METERSTONE_SPOOL_DIR`
    this.#report(new MeterstoneError('spool_failed', message, { cause }))
  }

  #owns({ uid }: { uid: number }): boolean {
    return this.#uid === undefined || uid === this.#uid
  }
}

/** Undefined if the file has gone, as any may that another process can recover. */
export function ifPresent<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch (error) {
    if ((error as { code?: string }).code === 'ENOENT') return undefined
    throw error
  }
}
