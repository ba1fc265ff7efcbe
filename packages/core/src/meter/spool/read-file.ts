import { sleep } from '../../timers.js'
import { Copies } from './copies.js'
import { type Folder, ifPresent } from './folder.js'
import type { Origin } from './format.js'

/** What is parsed before the event loop gets a turn. */
const CHUNK_BYTES = 256 * 1024
/** More than any origin takes. */
const ORIGIN_BYTES = 8192

/** A file's first line. It is `empty` if its process died before it had written one. */
export function readOrigin(folder: Folder, name: string): Origin | 'empty' | 'unreadable' | undefined {
  const { fs } = folder
  const fd = ifPresent(() => fs.openSync(folder.pathOf(name), 'r'))
  if (fd === undefined) return undefined
  try {
    const buffer = Buffer.alloc(ORIGIN_BYTES)
    const length = fs.readSync(fd, buffer)
    const end = buffer.indexOf('\n')
    if (end < 0) return length < ORIGIN_BYTES ? 'empty' : 'unreadable'
    const copies = new Copies('spool')
    copies.read(buffer.toString('utf8', 0, end))
    return copies.writers[0]?.origin ?? 'unreadable'
  } finally {
    fs.closeSync(fd)
  }
}

/** Undefined if the file has gone. */
export async function readCopies(folder: Folder, name: string): Promise<Copies | undefined> {
  const { fs } = folder
  const fd = ifPresent(() => fs.openSync(folder.pathOf(name), 'r'))
  if (fd === undefined) return undefined
  try {
    const [copies, decoder, buffer] = [new Copies('spool'), new TextDecoder(), Buffer.allocUnsafe(CHUNK_BYTES)]
    let rest = ''
    for (let length = fs.readSync(fd, buffer); length > 0; length = fs.readSync(fd, buffer)) {
      const lines = (rest + decoder.decode(buffer.subarray(0, length), { stream: true })).split('\n')
      rest = lines.pop() as string
      for (const line of lines) copies.read(line)
      if (length === CHUNK_BYTES) await sleep(0)
    }
    copies.read(rest)
    return copies
  } finally {
    fs.closeSync(fd)
  }
}
