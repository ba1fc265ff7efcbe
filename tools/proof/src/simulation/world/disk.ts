import { closeSync, mkdtempSync, readdirSync, rmSync, writeSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { SimulatedProcess } from './process.js'

/** The spool folder that the processes of one run share. It is a real one. */
export class Disk {
  readonly dir: string = mkdtempSync(join(tmpdir(), 'meterstone-simulation-'))
  /** The files that are open for appending, by descriptor. */
  readonly appenders: Map<number, SimulatedProcess> = new Map()

  get files(): string[] {
    return readdirSync(this.dir).sort()
  }

  /** Leaves half a line at the end of each file of a process that has died. Read whole, it would bill a fortune. */
  tear(process: SimulatedProcess): void {
    for (const [fd, owner] of this.appenders) {
      if (owner !== process) continue
      writeSync(fd, '[1,999999999,0,1')
      process.world.note(process.name, 'dies holding a spool')
    }
  }

  remove(): void {
    for (const fd of this.appenders.keys()) closeSync(fd)
    rmSync(this.dir, { recursive: true })
  }
}
