import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** Makes the folder under which the tests spool, and removes it with whatever their killed processes left. */
export default function setup(): () => void {
  const root = mkdtempSync(join(tmpdir(), 'meterstone-spools-'))
  process.env.TEST_SPOOL_ROOT = root
  return () => rmSync(root, { recursive: true, force: true })
}
