import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

const FLAGS = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target esnext --types node'

/** What the compiler says of some files in `folder`, checked against the packages' source. It is empty if they compile. */
export function compileErrors(folder: string, ...files: string[]): string {
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc')
  const args = [tsc, ...FLAGS.split(' '), '--customConditions', '@meterstone/source', ...files]
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' })
  return status === 0 ? '' : `tsc ended with ${status}\n${stdout}${stderr}`
}
