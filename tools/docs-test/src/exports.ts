import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ROOT } from './pages.js'

export interface EntryPoint {
  /** What a host imports, such as `@meterstone/core/testing`. */
  specifier: string
  /** Its values and its types. */
  names: string[]
}

/** Each entry in the `exports` of each package, but those that are only for Meterstone's own packages. */
export function publicEntryPoints(): EntryPoint[] {
  return readdirSync(join(ROOT, 'packages')).flatMap((name) => {
    const folder = join(ROOT, 'packages', name)
    const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
    return Object.entries<{ '@meterstone/source': string }>(manifest.exports)
      .filter(([path]) => path !== './internal')
      .map(([path, targets]) => ({
        specifier: manifest.name + path.slice(1),
        names: exportsOf(join(folder, targets['@meterstone/source'])),
      }))
  })
}

/** It throws at a form of export that it does not know, so that no name is passed over. */
function exportsOf(file: string): string[] {
  const statements = readFileSync(file, 'utf8').match(/^export (?:(?:type )?\{[^}]*\}|.*)/gm) ?? []
  return statements.flatMap((statement) => {
    const list = /^export (?:type )?\{([^}]*)\}/.exec(statement)?.[1]
    if (list !== undefined) return list.match(/\w+(?=\s*(?:,|$))/g) ?? []
    const whole = /^export (?:type )?\* from '(\..*)\.js'/.exec(statement)?.[1]
    if (whole) return exportsOf(join(dirname(file), `${whole}.ts`))
    const declared = /^export (?:async )?(?:function\*?|const|class|interface|type|\* as) (\w+)/.exec(statement)?.[1]
    if (declared) return declared
    throw new Error(`${file}: cannot tell what this exports: ${statement}`)
  })
}
